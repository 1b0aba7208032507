/**
 * Each kind of `for` describes one iteration, and the framework's `LoopNode` repeats it. That is all
 * it takes for a running loop to move to compiled code, and from there to a kernel.
 */
import {
  cached,
  Child,
  Children,
  LoopBody,
  LoopNode,
  NO_POSITION,
  ReadPropertyNode,
  REPEAT,
  Specialization,
  TraversalNode,
} from "perigord";
import { BREAK, NORMAL } from "perigord/nodes";
import { createCallValueNode, createIterateNode } from "../../generated/factories.gen";
import { runtimeError } from "../../runtime/errors";
import { LuaTable } from "../../runtime/table";
import {
  first,
  isTruthy,
  NO_VALUES,
  type Result,
  toNumber,
  type Value,
} from "../../runtime/values";
import type { CallValueNode } from "../dispatch/call-value";
import { type Expression, Unary } from "../expression";
import { type LuaFrame, LuaNode, type Name } from "../lua-node";
import type { Completion, Statement } from "../statement";
import { distribute, type Target } from "./assignments";

type Step = Completion | typeof REPEAT;

export class LoopStatement extends LuaNode {
  @Child private loop: LoopNode<unknown, Completion>;

  constructor(private readonly iteration: Iteration) {
    super();
    this.loop = new LoopNode(iteration);
  }

  execute(frame: LuaFrame): Completion {
    this.iteration.start(frame);
    return this.loop.execute(frame);
  }
}

export abstract class Iteration extends LoopBody<unknown, Completion> {
  @Child private body: Statement;

  constructor(body: Statement) {
    super();
    this.body = body;
  }

  /** Runs once, before the first iteration. */
  start(_frame: LuaFrame): void {}

  protected runBody(frame: LuaFrame): Step {
    const completion = this.body.execute(frame);
    if (completion === NORMAL) return REPEAT;
    return completion === BREAK ? NORMAL : completion;
  }
}

/**
 * The end of a `repeat`, which is a `while true`. Unlike an `if` it has no profile, since a hot loop
 * has yet to end.
 */
export class UntilNode extends LuaNode {
  @Child private condition: Expression;

  constructor(condition: Expression) {
    super();
    this.condition = condition;
  }

  execute(frame: LuaFrame): Completion {
    return isTruthy(this.condition.execute(frame)) ? BREAK : NORMAL;
  }
}

/** A numeric `for`. The limit and the step are constants, or hidden locals. */
export class CountingIteration extends Iteration {
  @Child private limit: Expression;
  @Child private step: Expression;
  @Child private variable: Target;

  constructor(
    readonly counterSlot: number,
    limit: Expression,
    step: Expression,
    variable: Target,
    body: Statement,
  ) {
    super(body);
    this.limit = limit;
    this.step = step;
    this.variable = variable;
  }

  /** PUC Lua starts one step back. With fractions that rounds, and can cost or gain an iteration. */
  override start(frame: LuaFrame): void {
    const step = this.step.execute(frame) as number;
    frame.set(this.counterSlot, (frame.get(this.counterSlot) as number) - step + step);
  }

  executeIteration(frame: LuaFrame): Step {
    const counter = +(frame.get(this.counterSlot) as number);
    const limit = this.limit.execute(frame) as number;
    const step = this.step.execute(frame) as number;
    if (!(step > 0 ? counter <= limit : counter >= limit)) return NORMAL;
    this.variable.store(frame, counter);
    const outcome = this.runBody(frame);
    frame.set(this.counterSlot, counter + step);
    return outcome;
  }
}

/** The initial value, the limit or the step of a numeric `for`. */
export abstract class ForNumberNode extends Unary {
  constructor(readonly role: string) {
    super();
  }

  @Specialization
  number(operand: number): number {
    return operand;
  }

  @Specialization({ guards: [(operand) => typeof operand !== "number"] })
  other(operand: Value): number {
    const number = toNumber(operand);
    if (number === undefined) throw runtimeError(this, `'for' ${this.role} must be a number`);
    return number;
  }
}

/** The hidden locals of a generic `for`. */
export interface IteratorSlots {
  readonly iterator: number;
  readonly state: number;
  readonly control: number;
}

/** These take the place of the two standard iterators, where the state is a table. */
export const PAIRS: unique symbol = Symbol("pairs");
export const IPAIRS: unique symbol = Symbol("ipairs");

export type LoopIterator = Value | typeof PAIRS | typeof IPAIRS;

/** Gives the next values of a generic `for`, and updates its control. */
export abstract class IterateNode extends LuaNode {
  constructor(readonly controlSlot: number) {
    super();
  }

  abstract execute(frame: LuaFrame, iterator: LoopIterator, state: Value, control: Value): Result;

  @Specialization({ guards: [(_frame, iterator) => iterator === PAIRS] })
  traverse(
    frame: LuaFrame,
    _iterator: LoopIterator,
    table: LuaTable,
    control: Value,
    traversal = cached(new TraversalNode<Value>()),
  ): Result {
    const position = traversal.positionAfter(table, control as number);
    if (position === NO_POSITION) return NO_VALUES;
    frame.set(this.controlSlot, position);
    return [traversal.keyAt(table, position) as Value, traversal.valueAt(table, position)];
  }

  @Specialization({ guards: [(_frame, iterator) => iterator === IPAIRS] })
  count(
    frame: LuaFrame,
    _iterator: LoopIterator,
    table: LuaTable,
    control: number,
    reader = cached(new ReadPropertyNode<Value>()),
  ): Result {
    const index = control + 1;
    const value = reader.read(table, index);
    if (value === undefined) return NO_VALUES;
    frame.set(this.controlSlot, index);
    return [index, value];
  }

  @Specialization({ guards: [(_frame, iterator) => iterator !== PAIRS && iterator !== IPAIRS] })
  call(
    frame: LuaFrame,
    iterator: LoopIterator,
    state: Value,
    control: Value,
    call: CallValueNode = cached(createCallValueNode("plain")),
  ): Result {
    const result = call.execute(iterator as Value, [iterator as Value, state, control]);
    frame.set(this.controlSlot, first(result));
    return result;
  }

  override nameCallee(): Name {
    return { kind: "local", text: "(for generator)" };
  }
}

export class GenericIteration extends Iteration {
  @Child private next: IterateNode;
  @Children private readonly variables: Target[];

  constructor(
    readonly slots: IteratorSlots,
    blame: number,
    variables: Target[],
    body: Statement,
  ) {
    super(body);
    this.next = createIterateNode(slots.control);
    this.next.blame = blame;
    this.variables = variables;
  }

  /** The standard iterators need no call. For `pairs` the control becomes a position. */
  override start(frame: LuaFrame): void {
    const { iterator, state, control } = this.slots;
    const { next, ipairsStep } = this.next.lua;
    if (!(frame.get(state) instanceof LuaTable)) return;
    if (frame.get(iterator) === next && frame.get(control) === undefined) {
      frame.set(iterator, PAIRS);
      frame.set(control, NO_POSITION);
    } else if (frame.get(iterator) === ipairsStep && frame.get(control) === 0) {
      frame.set(iterator, IPAIRS);
    }
  }

  executeIteration(frame: LuaFrame): Step {
    const { iterator, state, control } = this.slots;
    const result = this.next.execute(
      frame,
      frame.get(iterator) as LoopIterator,
      frame.get(state) as Value,
      frame.get(control) as Value,
    );
    if (first(result) === undefined) return NORMAL;
    distribute(frame, this.variables, result);
    return this.runBody(frame);
  }
}
