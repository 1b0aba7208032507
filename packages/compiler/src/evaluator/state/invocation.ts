import { Node, type RootNode, type SourceSection } from "perigord/runtime/internal";
import { Constant } from "../../graph/graph";
import { FRAMEWORK_FOLDER, type IrFunction, Liveness, NO_HANDLER } from "perigord/ir";
import { UNDEFINED, type Value } from "./values";

/** An IR function, with what the evaluator has worked out about it. */
export class Method {
  readonly constants: readonly Constant[];
  /** What the registers hold before anything is passed. */
  readonly blankRegisters: readonly Value[];
  readonly liveness: Liveness;

  /** Use `Catalog.methodOf`. */
  constructor(
    readonly ir: IrFunction,
    readonly id: number,
  ) {
    this.liveness = new Liveness(ir);
    this.blankRegisters = Array.from({ length: ir.registerCount }, () => UNDEFINED);
    this.constants = ir.constants.map((value) => new Constant(value));
  }
}

/** A guest function being compiled: the unit's own, or one inlined into it. */
export class GuestActivation {
  /** 0 for the unit's own function. */
  readonly depth: number;
  /** Set as soon as the frame is made. */
  frame!: Value;

  constructor(
    readonly root: RootNode,
    readonly caller: GuestActivation | undefined,
    readonly callNode: Node | undefined,
    /** Names the chain of calls that led here, in the same way in every pass over a loop. */
    readonly path: number,
    /** Estimated executions per execution of the unit. */
    readonly frequency: number,
  ) {
    this.depth = caller === undefined ? 0 : caller.depth + 1;
  }
}

/** An invocation that is waiting for the call at `position`. Its registers no longer change. */
export interface Caller {
  readonly invocation: Invocation;
  readonly registers: readonly Value[];
  readonly position: number;
}

/** A position in an inlined method. */
export type Place = Pick<Caller, "invocation" | "position">;

/** The innermost line of the language's own source, as `file:line`, or else the framework's. */
export function hostLocationOf(innermost: Place): string {
  let place: Place | undefined = innermost;
  while (place?.invocation.method.ir.file.startsWith(FRAMEWORK_FOLDER))
    place = place.invocation.caller;
  const { invocation, position } = place ?? innermost;
  return `${invocation.method.ir.file}:${invocation.method.ir.code[position].line}`;
}

interface ValueList {
  readonly value: Value;
  readonly rest: ValueList | undefined;
}

/**
 * Callers mostly hold the same few values, above all the frame, so searching this many finds most
 * repeats.
 */
const REPEAT_HORIZON = 8;

export function nodeOf(value: Value): Node | undefined {
  return value.tag === "constant" && value.value instanceof Node ? value.value : undefined;
}

/**
 * One inlined call of a host method. An invocation is immutable, so all paths and exits inside it
 * share it.
 */
export class Invocation {
  readonly depth: number;
  /** The node whose method this is, or else the nearest such caller's. */
  readonly node: Node | undefined;
  /** Whether some caller has a handler around its call. */
  readonly isInsideTry: boolean;
  /**
   * The values other than constants that all callers hold. The list spares each exit a walk up the
   * stack.
   */
  private held: ValueList | undefined;

  constructor(
    readonly method: Method,
    receiver: Value,
    readonly guest: GuestActivation,
    readonly caller: Caller | undefined,
  ) {
    const outer = caller?.invocation;
    this.depth = outer === undefined ? 0 : outer.depth + 1;
    this.node = nodeOf(receiver) ?? outer?.node;
    this.held = outer?.held;
    this.isInsideTry = false;
    if (guest.frame !== undefined) this.hold(guest.frame);
    if (caller === undefined) return;
    const { invocation, registers, position } = caller;
    const { handler } = invocation.method.ir.code[position];
    this.isInsideTry = invocation.isInsideTry || handler !== NO_HANDLER;
    const live = invocation.method.liveness.across(position);
    for (let index = 0; index < live.length; index++) this.hold(registers[live[index]]);
  }

  /** A builtin's nodes have no section, so theirs is that of the call. */
  getSourceSection(): SourceSection | undefined {
    return this.node?.getSourceSection() ?? this.caller?.invocation.getSourceSection();
  }

  /** The values held by the callers, and by these registers of this invocation. */
  roots(registers: readonly Value[], live: readonly number[]): Value[] {
    const roots = live.map((register) => registers[register]);
    for (let list = this.held; list !== undefined; list = list.rest) roots.push(list.value);
    return roots;
  }

  private hold(value: Value): void {
    if (value.tag === "constant") return;
    let list = this.held;
    for (let seen = 0; list !== undefined && seen < REPEAT_HORIZON; seen++, list = list.rest) {
      if (list.value === value) return;
    }
    this.held = { value, rest: this.held };
  }
}
