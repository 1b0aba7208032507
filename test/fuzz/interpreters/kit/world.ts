/** The language that each random interpreter extends: its global state, and its log of effects. */
import {
  type Activation,
  Assumption,
  type CallTarget,
  CapturedVariable,
  Cell,
  Child,
  CompilationFinal,
  Continuation,
  type Frame,
  FrameLayout,
  GuestException,
  Language,
  Leaf,
  NeverInline,
  type Node,
  RootNode,
  Shape,
  transferToInterpreterAndInvalidate,
} from "perigord";
import { Box, BREAK, Pair, show, Table, Unwind, type Value } from "./values";

/** Stack traces are cut here, since long chains of tail calls would make them costly. */
const TRACE_LENGTH = 8;

/** A constant of compiled code for its first few values, and a plain variable from then on. */
export class Global {
  @CompilationFinal private unchanged = new Assumption("the global is unchanged");
  @CompilationFinal private constant: Value = 1;
  private variable: Value = 1;
  private changes = 0;

  get(): Value {
    return this.unchanged.isValid() ? this.constant : this.variable;
  }

  set(value: Value): void {
    this.variable = value;
    if (!this.unchanged.isValid()) return;
    transferToInterpreterAndInvalidate();
    this.unchanged.invalidate();
    if (++this.changes > 2) return;
    this.unchanged = new Assumption(this.unchanged.name);
    this.constant = value;
  }
}

export interface Body extends Node {
  readonly makesTailCalls: boolean;
  execute(frame: Frame<Value>): Value;
}

/**
 * A function's arguments are the depth to which it may still recurse, a number and any value.
 * Slots 0 and 1 hold numbers, 2 and 3 any value, 4 a long string, and the rest count loops.
 */
export class FunctionRoot extends RootNode<Value> {
  @Child private body: Body;
  override readonly makesTailCalls: boolean;

  constructor(world: World, name: string, layout: FrameLayout, body: Body) {
    super(world.context, name, layout);
    this.body = body;
    this.makesTailCalls = body.makesTailCalls;
  }

  execute(frame: Frame<Value>): Value {
    frame.set(0, frame.args[1]);
    frame.set(1, 0);
    frame.set(2, frame.args[2]);
    frame.set(4, "");
    return this.body.execute(frame);
  }
}

export abstract class World extends Language<Value> {
  static readonly maxSteps: number = Infinity;

  /** How often the first function is called. */
  abstract readonly rounds: number;
  round = 0;
  /** Rounds and the iterations of long loops advance it, and interpreters change their ways by it. */
  clock = 0;
  pauses = 0;
  /** Code that is seldom suspended is optimized, and other code stays in the baseline tier. */
  pausePeriod = 1;

  readonly effects: Value[] = [];
  @CompilationFinal({ dimensions: 1 }) readonly functions: CallTarget<Value>[] = [];
  readonly early = new Assumption("early");
  readonly calm = new Assumption("calm");
  readonly global = new Global();
  readonly variable = new CapturedVariable<Value>("variable");
  readonly fixedCell = new Cell<Value>(undefined);
  cell = new Cell<Value>(undefined);
  pair = new Pair(0, undefined);
  readonly shape = Shape.empty({ objects: Table, numberBox: Box });
  readonly fixedTable = new Table(this.shape);
  table = new Table(this.shape);
  numbers = [0, 1];
  total = 0;
  /**
   * Two of these are too long for one string. V8 keeps such a string as a tree of its pieces, which
   * costs nothing while it is only joined and measured. The compiler would read a constant one.
   */
  huge = "y".repeat(2 ** 28);
  /** A loop that appends this piece overflows soon after the default mode has compiled it. */
  piece = "y".repeat(103_000);
  callback: (x: number) => number = Math.abs;

  /** Makes a function of each body, and gives the first. */
  protected define(slots: number, bodies: readonly Body[]): CallTarget<Value> {
    const layout = new FrameLayout();
    while (layout.size < slots) layout.addSlot();
    for (const [index, body] of bodies.entries()) {
      this.functions.push(new FunctionRoot(this, `f${index}`, layout, body).getCallTarget());
    }
    return this.functions[0];
  }

  @Leaf
  log(value: Value): void {
    this.effects.push(show(value));
  }

  @Leaf
  unwindIf(condition: boolean): void {
    if (condition) throw new Unwind(this.clock);
  }

  /** Suspends the run, if it is a continuation and can be. Nothing that the guest sees tells which. */
  pause(location: Node): void {
    const { continuation } = this.context.stack;
    if (continuation === undefined || ++this.pauses % this.pausePeriod !== 0) return;
    try {
      Continuation.suspend(continuation, undefined, location);
    } catch (error) {
      if (!(error instanceof GuestException)) throw error;
    }
  }

  @NeverInline
  logStack(): void {
    this.effects.push(showStack(this.context.stack.activations(TRACE_LENGTH)));
  }

  @NeverInline
  logError(error: unknown): void {
    this.effects.push(this.showError(error));
  }

  /** Logs the next few safepoints, and perhaps throws from the last. */
  @NeverInline
  watchSafepoints(throws: boolean): void {
    let left = 3;
    const stop = this.context.safepoints.add((location) => {
      this.effects.push(location.getNodeName());
      this.logStack();
      if (--left > 0) return;
      stop();
      if (throws) throw new Unwind("safepoint");
    });
  }

  /** Reads a slot of the activation that is `level` calls down, or else of the outermost. */
  @NeverInline
  peek(level: number, slot: number): Value {
    const frames = this.context.stack.frames<Value>(level + 1);
    return frames[frames.length - 1].get(slot);
  }

  @NeverInline
  poke(level: number, slot: number, value: Value): void {
    const frames = this.context.stack.frames<Value>(level + 1);
    frames[frames.length - 1].set(slot, value);
  }

  private showError(error: unknown): string {
    if (error === BREAK) return "BREAK";
    if (error instanceof Unwind) return `Unwind(${show(error.value)})`;
    const seen = this.context.toGuestException(error);
    if (seen !== undefined) return `${seen.message} in ${showStack(seen.guestStack)}`;
    // The engine's own TypeErrors may be worded differently in compiled code.
    return error instanceof TypeError ? "TypeError" : String(error);
  }
}

export function worldOf(node: Node): World {
  return node.getContext().language as World;
}

function showStack(activations: readonly Activation[]): string {
  const places = activations.slice(0, TRACE_LENGTH).map(({ root, location }) => {
    const path = [location?.getParent()?.getParent(), location?.getParent(), location];
    return `${root.name} at ${path.map((node) => node?.getNodeName()).join("/")}`;
  });
  return `[${places.join(", ")}]`;
}
