/**
 * Makes a kernel of a loop, given the real values that it starts with.
 *
 * The loop writes only elements of numeric arrays, so all else that does not depend on a counter or
 * on such elements is the same in every iteration. That part runs here, once; branches on it are
 * decided here; and the numbers and arrays that it yields become the kernel's arguments.
 *
 *     v1 = test x Float64NumericArray;  branch v1        decided
 *     v2 = load x "elements"                             array 0
 *     v3 = load a "value"                                scalar 0
 *     v4 = load v2 i;  v5 = v3 * v4                      the kernel
 *
 * What a kernel cannot do fails the threads that get there, and only those.
 */
import type { Block, Loop, Operand, Variable } from "perigord/compiler";
import { type CountedLoop, countIterations, Refusal } from "perigord/ptx-offload/loops";
import { isInt, type NumericArray } from "perigord/runtime/internal";
import { type Binding, constant, KernelBuilder, Uniform } from "./builder";
import type { BlockEnd, Jump, Kernel, ValueId, ValueType } from "./kernel";
import { exitOf, type Nest } from "./nest";
import { allowanceOf, checkCounter, counterAt, enter, leave, type Update } from "./variables";

export interface Specialization {
  readonly kernel: Kernel;
  readonly scalars: readonly number[];
  readonly arrays: readonly NumericArray[];
  /** One for each of the loop's variables. */
  readonly updates: readonly Update[];
}

interface Edge {
  readonly jump: Jump;
  readonly inputs: Binding[];
}

export const NEVER_FINISHES = "no iteration can finish in a kernel";

/** Spreads the outermost `dimensions` levels of the nest over the threads. */
export function specialize(
  nest: Nest,
  dimensions: number,
  args: unknown[],
  rows: number,
): Specialization {
  return new Specializer(nest, nest.levels.slice(0, dimensions), args).run(rows);
}

class Specializer {
  private readonly builder = new KernelBuilder();
  private readonly bindings = new Map<Variable, Binding>();
  /** Has an entry for each block that has been found reachable. */
  private readonly incoming = new Map<Block, Edge[]>();
  private updates: Update[] | undefined = undefined;
  private firstRefusal: Refusal | undefined = undefined;

  constructor(
    private readonly nest: Nest,
    private readonly levels: readonly CountedLoop[],
    private readonly args: unknown[],
  ) {}

  run(rows: number): Specialization {
    const { builder, nest } = this;
    const { kernel, scalars, arrays } = builder;
    kernel.counts.push(rows);
    nest.flow.order[0].parameters.forEach((parameter, index) => {
      this.bindings.set(parameter, new Uniform(this.args[index]));
    });
    for (const block of nest.order) {
      if (block !== nest.order[0] && !this.incoming.has(block)) continue;
      const body = (builder.body = []);
      this.bindParameters(block);
      const end: BlockEnd = this.visit(block) ? this.end(block) : { kind: "fail" };
      kernel.blocks.push({
        id: block.id,
        loops: this.loopsAround(nest.flow.loopOf(block)!),
        body,
        end,
      });
    }
    if (this.updates === undefined) throw this.firstRefusal ?? new Refusal(NEVER_FINISHES);
    return { kernel, scalars, arrays, updates: this.updates };
  }

  private loopsAround(loop: Loop): number[] {
    if (this.levels.some((level) => level.loop === loop)) return [];
    return [...this.loopsAround(loop.parent!), loop.header.id];
  }

  private bindParameters(block: Block): void {
    const { builder, bindings } = this;
    const dimension = this.levels.findIndex(({ loop }) => loop.header === block);
    if (dimension >= 0) return this.enterLevel(dimension);
    const edges = this.incoming.get(block)!;
    const isLoop = this.nest.flow.loopOf(block)!.header === block;
    block.parameters.forEach((parameter, index) => {
      const first = edges[0].inputs[index];
      // A loop's variable that is no number is supposed to stay as it is. The back edge will tell.
      const mayVary = isLoop && /^(number|boolean)$/.test(builder.typeOf(first));
      if (!mayVary && edges.every(({ inputs }) => isSame(inputs[index], first))) {
        return void bindings.set(parameter, first);
      }
      const type = builder.typeOf(builder.toValue(first)) as ValueType;
      const phi = builder.define({ kind: "phi", type, inputs: [] });
      for (const { jump, inputs } of edges) this.move(jump, phi, inputs[index]);
      bindings.set(parameter, phi);
    });
  }

  private enterLevel(dimension: number): void {
    const { builder } = this;
    const { loop, roles } = this.levels[dimension];
    const index = builder.define({ kind: "index", type: "number", inputs: [], dimension });
    loop.header.parameters.forEach((parameter, position) => {
      const role = roles[position];
      let binding: Binding;
      if (dimension === 0) {
        binding = enter(builder, role, this.args[position], index);
      } else {
        binding = this.incoming.get(loop.header)![0].inputs[position];
        const counts = role.kind === "counter" && !this.isGathered(parameter);
        if (counts) binding = counterAt(builder, binding, role.step, index);
      }
      this.bindings.set(parameter, binding);
    });
  }

  private isGathered(variable: Variable): boolean {
    return this.nest.reductions.some(({ chain }) => chain.has(variable));
  }

  /** Tells whether a thread can get through the block. */
  private visit(block: Block): boolean {
    const { builder, bindings } = this;
    try {
      for (const instruction of block.instructions) {
        const inputs = instruction.inputs.map((input) => this.lookUp(input));
        bindings.set(instruction.result, builder.translate(instruction, inputs));
        if (this.isGathered(instruction.result)) this.limitPart(instruction.result);
      }
      for (const pick of this.nest.reductions.flatMap(({ picks }) => picks)) {
        if (pick.block !== block) continue;
        // Which NaN or zero the guest's loop would end with depends on the order.
        const [value, compared] = [this.lookUp(pick.value), this.lookUp(pick.compared)];
        builder.check(builder.call("===", value, compared));
        builder.check(builder.call("is", value, constant(-0)), false);
      }
      return true;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.firstRefusal ??= error;
      return false;
    }
  }

  private limitPart(variable: Variable): void {
    const { builder } = this;
    const position = this.levels[0].roles.findIndex(
      (role) => role.kind === "sum" && role.chain.has(variable),
    );
    if (position < 0) return;
    const part = this.lookUp(variable);
    const allowance = allowanceOf(this.args[position] as number, builder.kernel.counts);
    builder.check(builder.call("isSafeInteger", part));
    builder.check(builder.call("<=", part, new Uniform(allowance)), true, true);
    builder.check(builder.call(">=", part, new Uniform(0 - allowance)), true, true);
  }

  private end(block: Block): BlockEnd {
    const { builder, levels } = this;
    const { terminator } = block;
    const inputs = terminator.inputs.map((input) => this.lookUp(input));
    if (terminator.kind === "jump") {
      const level = levels.find(({ body }) => body.latch === block);
      return level ? this.leaveLevel(level, inputs) : this.jump(block, terminator.target, inputs);
    }
    if (terminator.kind !== "branch") return { kind: "fail" };
    const { then, otherwise } = terminator;
    if (inputs[0] instanceof Uniform)
      return this.jump(block, inputs[0].value ? then : otherwise, []);

    const condition = builder.truthOf(inputs[0]);
    const level = levels.find(({ prefix }, dimension) => dimension > 0 && prefix.at(-1) === block);
    if (level !== undefined) this.measure(level);
    const onward = level ? [level.onward] : [then, otherwise].filter((next) => this.isInBody(next));
    if (onward.length === 1) {
      builder.check(condition, onward[0] === then);
      return this.jump(block, onward[0], []);
    }
    this.incoming.set(then, []).set(otherwise, []);
    return { kind: "branch", condition, then: then.id, otherwise: otherwise.id };
  }

  private measure({ loop, roles, position, counting, limit }: CountedLoop): void {
    const entering = this.incoming.get(loop.header)![0].inputs as Uniform[];
    const bound = this.lookUp(limit);
    const isFixed = bound instanceof Uniform && isInt(bound.value);
    const start = entering[position].value as number;
    const count = isFixed ? countIterations(counting, start, bound.value as number) : 0;
    if (!(count >= 1)) throw new Refusal("an inner loop has no fixed length");
    roles.forEach((role, index) => {
      if (role.kind !== "counter" || this.isGathered(loop.header.parameters[index])) return;
      checkCounter(entering[index].value, role.step, count);
    });
    this.builder.kernel.counts.push(count);
  }

  /** The thread has run its one iteration of the level. */
  private leaveLevel(level: CountedLoop, inputs: Binding[]): BlockEnd {
    const { parameters } = level.loop.header;
    if (level === this.levels[0]) {
      this.updates = level.roles.map((role, index) =>
        leave(this.builder, role, this.args[index], this.lookUp(parameters[index]), inputs[index]),
      );
      return { kind: "finish" };
    }
    parameters.forEach((parameter, index) => this.bindings.set(parameter, inputs[index]));
    const target = exitOf(level);
    this.incoming.set(target, []);
    return { kind: "jump", target: target.id, isBackEdge: false, moves: [] };
  }

  private jump(from: Block, target: Block, inputs: Binding[]): BlockEnd {
    if (!this.isInBody(target)) return { kind: "fail" };
    const isBackEdge = this.nest.flow.isBackEdge(from, target);
    const jump: Jump = { kind: "jump", target: target.id, isBackEdge, moves: [] };
    if (isBackEdge) {
      target.parameters.forEach((parameter, index) => {
        const phi = this.lookUp(parameter);
        if (!isSame(phi, inputs[index]) || typeof phi === "number") {
          this.move(jump, this.builder.toValue(phi), inputs[index]);
        }
      });
    } else {
      this.incoming.set(target, [...(this.incoming.get(target) ?? []), { jump, inputs }]);
    }
    return jump;
  }

  private move(jump: Jump, phi: ValueId, source: Binding): void {
    const { type, inputs } = this.builder.kernel.values[phi];
    const value = this.builder.toValueOf(type, source);
    inputs.push(value);
    jump.moves.push({ phi, value });
  }

  private isInBody(block: Block): boolean {
    return this.levels[0].body.blocks.has(block);
  }

  private lookUp(operand: Operand): Binding {
    return operand.tag === "constant"
      ? new Uniform(operand.value, true)
      : this.bindings.get(operand)!;
  }
}

function isSame(a: Binding, b: Binding): boolean {
  if (!(a instanceof Uniform && b instanceof Uniform)) return a === b;
  // Numbers that are equal by chance would make one more variant of the kernel.
  return a === b || (typeof a.value !== "number" && a.value === b.value);
}
