/**
 * The residual graph: what is left of the interpreter after partial evaluation. It is a reducible
 * control-flow graph in SSA form, with block parameters for phis, and both back ends read it.
 * Its operations mean exactly what they mean in JavaScript, and `effects.ts` tells what they may do.
 * The guest loop
 * `while (i < n) { y[i] = a * x[i]; i = i + 1; }` comes out roughly as:
 *
 *     b1(v4):  v5 = v4 < v1;  branch v5 b2 b9                      a loop header
 *     b2:      v6 = load v2 "elements";  v7 = load v6 "length"
 *              v8 = v4 < v7;  branch v8 b3 b8
 *     b3:      v9 = load v6 v4;  v10 = load v0 "value";  v11 = v10 * v9
 *              ...  store v12 v4 v11
 *              v15 = v4 + 1;  v16 = builtin Number.isSafeInteger v15;  branch v16 b7 b8
 *     b7:      jump b1(v15)
 *     b8:      exit                                                back to the interpreter
 */
import type { Node, SourceSection } from "perigord/runtime/internal";
import type { Operator } from "perigord/ir";
import type { Effect } from "./effects";
import { type Type, typeOfValue } from "./types";

export class Constant {
  readonly tag = "constant";

  constructor(
    readonly value: unknown,
    /** How many levels of arrays inside the value are constant too. */
    readonly dimensions: number = 0,
    private knownType?: Type,
  ) {}

  get type(): Type {
    return (this.knownType ??= typeOfValue(this.value));
  }
}

/** Knows what part of the guest's program something was made for. */
export interface GuestOrigin {
  getSourceSection(): SourceSection | undefined;
}

export class Variable {
  readonly tag = "variable";
  /** The instruction that computes it; `undefined` for a block parameter. */
  definition: Instruction | undefined = undefined;
  /**
   * What the runtime has told the back ends about the value:
   *
   * - `many shapes`: objects of more hidden classes than V8 caches at one site.
   * - `bounds check`: `index < array.length`, for a natural index and a typed array.
   * - `numeric storage`: the typed array inside a `NumericArray`.
   */
  hint: "many shapes" | "bounds check" | "numeric storage" | undefined = undefined;
  /** For messages. */
  origin: GuestOrigin | undefined = undefined;

  constructor(
    readonly id: number,
    /** What holds wherever the variable is in scope. Branches may tell more. */
    readonly type: Type,
  ) {}
}

export type Operand = Constant | Variable;

export type Operation =
  /** `[operand]` or `[left, right]`, combined by `operator`. */
  | "operator"
  /** `[value]`: whether it has the type `tested`. */
  | "test"
  /** `[function, ...arguments]`: a constant, pure function of the standard library. */
  | "builtin"
  /** `[object, key]` */
  | "load"
  /** `[object, key, value]` */
  | "store"
  /** `[function, receiver, ...arguments]` */
  | "call"
  /** `[class, ...arguments]` */
  | "new"
  /** `[...elements]` */
  | "array"
  /** `[key, value, key, value, ...]` */
  | "object";

export interface Instruction {
  readonly operation: Operation;
  readonly result: Variable;
  inputs: Operand[];
  readonly effect: Effect;
  readonly operator: Operator | undefined;
  readonly tested: Type | undefined;
}

export type Terminator =
  /** Passes its inputs to the target's parameters. Only a jump leads to a merge or a loop header. */
  | { readonly kind: "jump"; inputs: Operand[]; target: Block }
  /** Takes `then` if its one input is truthy. */
  | { readonly kind: "branch"; inputs: Operand[]; then: Block; otherwise: Block }
  /** Goes to `caught`, whose parameter is the exception, if the block's last instruction throws. */
  | { readonly kind: "try"; inputs: Operand[]; then: Block; caught: Block }
  | { readonly kind: "return" | "throw"; inputs: Operand[] }
  /** Deoptimizes: returns `resume(...inputs)`, which finishes the unit in the interpreter. */
  | { readonly kind: "exit"; inputs: Operand[]; readonly resume: Resumable };

export interface Resumable {
  readonly reason: string;
  /** Where it leaves, if that is known before it does. */
  locate?(): { node: Node | undefined; hostLocation: string };
  resume(values: unknown[]): unknown;
}

export class Block {
  parameters: Variable[] = [];
  instructions: Instruction[] = [];
  /** Unset only while the block is being filled. */
  terminator!: Terminator;
  /** On the header of a loop: the guest node whose method contains it. */
  loopNode: Node | undefined = undefined;

  constructor(readonly id: number) {}
}

export class Graph {
  private blockCount = 0;
  private variableCount = 0;
  /** Its parameters are those of the compiled function. */
  readonly entry: Block = this.newBlock();

  /**
   * The strings that come from the source of the interpreter or the framework. Only these may become
   * part of generated source. Any other, a guest's above all, reaches generated code as a value.
   */
  readonly literals = new Set<string>();

  /** A string of the framework's own source. */
  literal(text: string): Constant {
    this.literals.add(text);
    return new Constant(text);
  }

  newBlock(): Block {
    return new Block(this.blockCount++);
  }

  newVariable(type: Type): Variable {
    return new Variable(this.variableCount++, type);
  }

  /** Appends an instruction to `block`, and returns its result. */
  append(
    block: Block,
    operation: Operation,
    inputs: Operand[],
    type: Type,
    effect: Effect,
    operator?: Operator,
    tested?: Type,
  ): Variable {
    const result = this.newVariable(type);
    result.definition = { operation, result, inputs, effect, operator, tested };
    block.instructions.push(result.definition);
    return result;
  }
}

export function successors({ terminator }: Block): Block[] {
  switch (terminator.kind) {
    case "jump":
      return [terminator.target];
    case "branch":
      return [terminator.then, terminator.otherwise];
    case "try":
      return [terminator.then, terminator.caught];
    default:
      return [];
  }
}
