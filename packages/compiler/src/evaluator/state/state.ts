import type { CompilationNote, RootNode } from "perigord/runtime/internal";
import type { Snapshot } from "../../deopt/snapshot";
import { type Effect, mayWrite } from "../../graph/effects";
import type { Block, Constant, Operand, Operation, Variable } from "../../graph/graph";
import { contains, type Type, union } from "../../graph/types";
import { type IrInstruction, NO_HANDLER, type Operator } from "perigord/ir";
import { type Invocation, hostLocationOf } from "./invocation";
import type { Evaluation } from "./evaluation";
import { Region } from "./facts";
import type { Contents, Heap } from "./heap";
import type { Memory } from "./memory";
import { Box, type Origin, type Value, Virtual } from "./values";

export const NO_LOOP = -1;

/** How an operation ended on one path. */
export interface Outcome {
  readonly state: State;
  readonly value: Value;
  readonly threw: boolean;
}

/** A value if the operation simply gave one; otherwise each path that goes on, if any does. */
export type Result = Value | Outcome[];

export function outcomesOf(state: State, result: Result): Outcome[] {
  return Array.isArray(result) ? result : [{ state, value: result, threw: false }];
}

/** One path through the interpreter: where it is, what it knows, and where its code goes. */
export class State {
  position = 0;
  /** The loop that this path is about to repeat. Meanwhile it waits at that loop's end. */
  repeats: number = NO_LOOP;
  memory: Memory = undefined;
  /** A residual call has run since this code was last known to be valid. */
  isDirty = false;
  /** An earlier point of this path with no write since, at which an exit may resume. */
  restartPoint: { readonly snapshot: Snapshot; isUsed: boolean } | undefined = undefined;

  constructor(
    readonly evaluation: Evaluation,
    public block: Block,
    public region: Region,
    public invocation: Invocation,
    public registers: Value[],
    public heap: Heap,
  ) {}

  get instruction(): IrInstruction {
    return this.invocation.method.ir.code[this.position];
  }

  get isInsideTry(): boolean {
    return this.invocation.isInsideTry || this.instruction.handler !== NO_HANDLER;
  }

  /** A copy in a new block, which the caller links into the graph. */
  fork(): State {
    const { evaluation, region, invocation, registers, heap } = this;
    const block = evaluation.graph.newBlock();
    const fork = new State(
      evaluation,
      block,
      new Region(region),
      invocation,
      registers.slice(),
      heap.fork(),
    );
    fork.position = this.position;
    fork.memory = this.memory;
    fork.isDirty = this.isDirty;
    fork.restartPoint = this.restartPoint;
    return fork;
  }

  /** Goes on in a new block, which the caller links into the graph. */
  startBlock(): Block {
    this.region = new Region(this.region);
    return (this.block = this.evaluation.graph.newBlock());
  }

  /** Takes the place of a fork that has come back to this path's position. */
  continueAs({ block, region, heap }: State): void {
    this.block = block;
    this.region = region;
    this.heap = heap;
  }

  jumpTo(target: Block, inputs: Operand[] = []): void {
    this.block.terminator = { kind: "jump", inputs, target };
  }

  /** A string of the framework's own source. */
  literal(text: string): Constant {
    return this.evaluation.graph.literal(text);
  }

  /** Appends an instruction. One that may throw goes through `operations/exceptions.ts` instead. */
  emit(
    operation: Operation,
    inputs: Operand[],
    type: Type,
    effect: Effect,
    operator?: Operator,
    tested?: Type,
  ): Variable {
    const { budget, graph } = this.evaluation;
    budget.spendOnCode(inputs.length, effect !== "none");
    if (mayWrite(effect)) this.restartPoint = undefined;
    const result = graph.append(this.block, operation, inputs, type, effect, operator, tested);
    result.origin = this.invocation;
    return result;
  }

  /** Emits a pure operator, unless every path to here has computed the same already. */
  compute(operator: Operator, inputs: Operand[], type: Type): Operand {
    const { facts } = this.evaluation;
    const known = facts.findComputation(operator, inputs, this.region);
    if (known !== undefined) return this.simplify(known);
    const result = this.emit("operator", inputs, type, "none", operator);
    facts.addComputation(result, this.region);
    return result;
  }

  allocate(type: Type, origin: Origin, contents: Contents, guestPath?: number): Virtual {
    const { guest, method } = this.invocation;
    const site = `${guestPath ?? guest.path}/${method.id}/${this.position}`;
    const object = new Virtual(this.evaluation.virtualCount++, site, type, origin);
    this.heap.put(object, contents);
    return object;
  }

  /** Reads a virtual object's contents, and notes that they were used. */
  touch(object: Virtual): Contents {
    this.evaluation.oldestTouched = Math.min(this.evaluation.oldestTouched, object.id);
    return this.heap.read(object);
  }

  /** What a value is known to be on this path: a variable's constant, or one side of a choice. */
  simplify(value: Operand): Operand;
  simplify(value: Value): Value;
  simplify(value: Value): Value {
    if (value.tag === "variable")
      return this.evaluation.facts.find(value, this.region)?.constant ?? value;
    if (value.tag !== "box" || value.layout.boxed === undefined) return value;
    const [field, flag, other] = value.fields;
    const isBox = this.simplify(flag);
    if (isBox.tag !== "constant") return value;
    return isBox.value ? new Box(value.layout.boxed, [field]) : this.simplify(other);
  }

  /** Like `simplify`, but it also sees through a virtual object that has escaped. */
  resolve(value: Value): Value {
    return value.tag === "virtual" ? (this.heap.read(value).real ?? value) : this.simplify(value);
  }

  typeOf(value: Value): Type {
    if (value.tag === "box") {
      const { type, boxed } = value.layout;
      return boxed === undefined ? type : union(type, this.typeOf(value.fields[2]));
    }
    if (value.tag !== "variable") return value.type;
    return this.evaluation.facts.find(value, this.region)?.type ?? value.type;
  }

  /**
   * Records a narrower type for the present region. What a branch reveals needs a new block first.
   */
  narrow(variable: Variable, type: Type): void {
    if (contains(type, this.typeOf(variable)) || this.simplify(variable) !== variable) return;
    this.evaluation.facts.add(variable, this.region, type);
  }

  /** Everything that is live before the present instruction. */
  roots(): Value[] {
    return this.invocation.roots(
      this.registers,
      this.invocation.method.liveness.before(this.position),
    );
  }

  /** A note with a `subject` is dropped if that turns out to be dead code. */
  note(
    kind: CompilationNote["kind"],
    message: string,
    subject?: Variable,
    callee?: RootNode,
  ): void {
    const { node } = this.invocation;
    this.evaluation.notes.push({
      kind,
      message,
      node,
      hostLocation: hostLocationOf(this),
      subject,
      callee,
    });
  }
}
