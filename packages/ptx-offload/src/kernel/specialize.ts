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
import type { Block, Instruction, Loop, Operand, Variable } from "perigord/compiler";
import {
  type CountedLoop,
  countIterations,
  type Pick,
  type Reduction,
  Refusal,
  type Role,
} from "perigord/ptx-offload/loops";
import { isInt, type NumericArray } from "perigord/runtime/internal";
import { type Binding, constant, Restart, Uniform } from "./bindings";
import { KernelBuilder } from "./builder";
import { Copies, HostLists, NO_SUCH_ELEMENT } from "./host-lists";
import type { BlockEnd, Jump, Kernel, ValueId } from "./kernel";
import { Merges, type OptionalParameters } from "./merges";
import { exitOf, type Nest } from "./nest";
import type { Results, Update } from "./results";
import { Scratch } from "./scratch";
import { recordPick } from "./searches";
import { OrderedSum, type Sum, WholeSum } from "./sums";
import { checkCounter, counterAt, enter, leave, UNREAD, Unsettled } from "./variables";

export interface Specialization {
  readonly kernel: Kernel;
  readonly scalars: readonly number[];
  /** The first of the kernel's arrays, which all threads share. */
  readonly arrays: readonly NumericArray[];
  readonly origins: KernelBuilder["origins"];
  /** The reason to report if range analysis shows that no thread can finish. */
  readonly obstacle: Refusal;
  /** Whether it takes the terms of some sum for integers, where it could add floats in order. */
  readonly guessesWholeSums: boolean;
  /** Gives the values of the loop's variables after a launch. */
  update(results: Results): unknown[];
}

/** What a loop is asked to do. */
export interface Request {
  readonly args: unknown[];
  readonly rows: number;
  /** How many levels of the nest, from the outermost, are spread over the threads. */
  readonly dimensions: number;
  /** Whether even a sum that is an integer so far is to be added in order. */
  readonly ordersSums: boolean;
}

/** What one specialization of a loop leaves for the next. */
export class Memory {
  readonly copies = new Copies();
  readonly optionals: OptionalParameters = new Map();
}

interface Edge {
  readonly jump: Jump;
  readonly inputs: Binding[];
}

const NEVER_FINISHES = "every iteration takes a path that kernels lack";
/** Only matrices that take rows from each other need more attempts. */
const MAX_RESTARTS = 16;

export function specialize(nest: Nest, memory: Memory, request: Request): Specialization {
  for (let restarts = 0; restarts < MAX_RESTARTS; restarts++) {
    try {
      return new Specializer(nest, memory, request).run();
    } catch (error) {
      if (!(error instanceof Restart)) throw error;
    }
  }
  throw new Refusal("two of its matrices share a row");
}

class Specializer {
  private readonly builder = new KernelBuilder();
  private readonly scratch = new Scratch(this.builder);
  private readonly lists: HostLists;
  private readonly merges: Merges;
  private readonly levels: readonly CountedLoop[];
  private readonly args: unknown[];
  private readonly bindings = new Map<Variable, Binding>();
  /** Has an entry for each block that has been found reachable. */
  private readonly incoming = new Map<Block, Edge[]>();
  private readonly indices: ValueId[] = [];
  private readonly sums = new Map<Role, Sum>();
  private readonly companions = new Map<Role, Update>();
  private updates: Update[] | undefined = undefined;
  /** Why the path that got furthest ended. */
  private lastRefusal: Refusal | undefined = undefined;
  /** Why a path ended that may well be a rare one. */
  private sideRefusal: Refusal | undefined = undefined;

  constructor(
    private readonly nest: Nest,
    { copies, optionals }: Memory,
    private readonly request: Request,
  ) {
    this.lists = new HostLists(this.builder, copies);
    this.merges = new Merges(this.builder, optionals);
    this.levels = nest.levels.slice(0, request.dimensions);
    this.args = request.args;
  }

  run(): Specialization {
    const { builder, nest } = this;
    builder.kernel.counts.push(this.request.rows);
    nest.flow.order[0].parameters.forEach((parameter, index) => {
      this.bindings.set(parameter, new Uniform(this.args[index]));
    });
    this.levels[0].roles.forEach((role, index) => {
      if (role.kind === "sum") this.sums.set(role, this.newSum(role, this.args[index]));
    });
    for (const block of nest.order) {
      if (block !== nest.order[0] && !this.incoming.has(block)) continue;
      const body = (builder.body = []);
      const loops = this.loopsAround(nest.flow.loopOf(block)!);
      builder.kernel.blocks.push({ id: block.id, loops, body, end: this.translateBlock(block) });
    }
    const { updates } = this;
    const obstacle = this.lastRefusal ?? this.sideRefusal ?? new Refusal(NEVER_FINISHES);
    if (updates === undefined) throw obstacle;
    const { scalars, arrays, origins } = builder;
    const { kernel, renumber } = builder.finish();
    const guessesWholeSums = [...this.sums].some(
      ([role, sum]) => sum instanceof WholeSum && !(role as Reduction).isChecked,
    );
    return {
      ...{ kernel, scalars, arrays, origins, obstacle, guessesWholeSums },
      update(results) {
        const renumbered = {
          ...results,
          buffer: (array: number) => results.buffer(renumber(array)),
        };
        return updates.map((update) => update(renumbered));
      },
    };
  }

  private newSum({ isChecked }: Reduction, initial: unknown): Sum {
    if (isInt(initial) && (isChecked || !this.request.ordersSums))
      return new WholeSum(this.builder, initial);
    if (isChecked || typeof initial !== "number")
      throw new Refusal("it adds up something other than floats or small integers");
    return new OrderedSum(this.builder, initial);
  }

  private translateBlock(block: Block): BlockEnd {
    try {
      this.bindParameters(block);
      return this.visit(block) ? this.end(block) : { kind: "fail" };
    } catch (error) {
      throw error instanceof Refusal && !(error instanceof Unsettled) ? this.located(error) : error;
    }
  }

  private located({ message, origin }: Refusal): Refusal {
    return new Refusal(message, origin ?? this.builder.origin);
  }

  private loopsAround(loop: Loop): number[] {
    if (this.levels.some((level) => level.loop === loop)) return [];
    return [...this.loopsAround(loop.parent!), loop.header.id];
  }

  private bindParameters(block: Block): void {
    const { bindings } = this;
    const dimension = this.levels.findIndex(({ loop }) => loop.header === block);
    if (dimension >= 0) return this.enterLevel(dimension);
    const edges = this.incoming.get(block)!;
    const isLoop = this.nest.flow.loopOf(block)!.header === block;
    if (isLoop) this.scratch.endStretch();
    block.parameters.forEach((parameter, index) => {
      const arrivals = edges.map(({ jump, inputs }) => ({ jump, binding: inputs[index] }));
      const isUnread = this.isCompanion(parameter);
      bindings.set(parameter, isUnread ? UNREAD : this.merges.join(parameter, arrivals, isLoop));
    });
  }

  private enterLevel(dimension: number): void {
    const { builder } = this;
    const { loop, roles } = this.levels[dimension];
    const index = builder.define({ kind: "index", type: "number", inputs: [], dimension });
    this.indices.push(index);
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

  private isCompanion(variable: Variable): boolean {
    return this.levels[0].roles.some(
      (role) => role.kind === "companion" && role.carriers.has(variable),
    );
  }

  /** Tells whether a thread can get through the block. */
  private visit(block: Block): boolean {
    try {
      for (const instruction of block.instructions) {
        this.builder.origin = instruction.result.origin ?? this.builder.origin;
        this.bindings.set(instruction.result, this.translate(instruction));
      }
      for (const pick of this.nest.reductions.flatMap(({ picks }) => picks))
        if (pick.block === block) this.take(pick);
      return true;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (error === NO_SUCH_ELEMENT) this.sideRefusal ??= this.located(error);
      else this.lastRefusal = this.located(error);
      return false;
    }
  }

  private translate(instruction: Instruction): Binding {
    const inputs = instruction.inputs.map((input) => this.lookUp(input));
    for (const [role, sum] of this.sums) {
      const { chain } = role as Reduction;
      if (!chain.has(instruction.result)) continue;
      return sum.add(instruction, inputs, chain.has(instruction.inputs[0]) ? 0 : 1);
    }
    return (
      this.scratch.translate(instruction, inputs) ??
      this.lists.translate(instruction, inputs) ??
      this.builder.translate(instruction, inputs)
    );
  }

  private take(pick: Pick): void {
    const { builder, args } = this;
    // Which NaN or zero the guest's loop would end with depends on the order.
    const [value, compared] = [this.lookUp(pick.value), this.lookUp(pick.compared)];
    builder.check(builder.call("===", value, compared));
    builder.check(builder.call("is", value, constant(-0)), false);

    const companions = this.levels[0].roles.flatMap((role, index) =>
      role.kind === "companion" && role.pick === pick
        ? { role, taken: this.lookUp(role.value), initial: args[index] }
        : [],
    );
    if (companions.length === 0) return;
    const iteration = this.indices.reduce((outer, index, dimension) => {
      const count = new Uniform(builder.kernel.counts[dimension]);
      return builder.call("+", builder.call("*", outer, count), index);
    });
    recordPick(builder, pick, iteration, value, companions).forEach((update, index) =>
      this.companions.set(companions[index].role, update),
    );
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
      this.sideRefusal =
        this.nest.refusals.get(onward[0] === then ? otherwise : then) ?? this.sideRefusal;
      return this.jump(block, onward[0], []);
    }
    this.incoming.set(then, []).set(otherwise, []);
    this.scratch.endStretch();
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
      this.updates = level.roles.map(
        (role, index) =>
          this.sums.get(role)?.finish(inputs[index]) ??
          this.companions.get(role) ??
          leave(
            this.builder,
            role,
            this.args[index],
            this.lookUp(parameters[index]),
            inputs[index],
          ),
      );
      return { kind: "finish" };
    }
    parameters.forEach((parameter, index) => this.bindings.set(parameter, inputs[index]));
    const target = exitOf(level);
    this.incoming.set(target, []);
    return { kind: "jump", target: target.id, isBackEdge: false, moves: [] };
  }

  private jump(from: Block, target: Block, inputs: Binding[]): BlockEnd {
    if (!this.isInBody(target)) {
      this.lastRefusal =
        this.nest.refusals.get(target) ?? this.located(new Refusal(NEVER_FINISHES));
      return { kind: "fail" };
    }
    const isBackEdge = this.nest.flow.isBackEdge(from, target);
    const jump: Jump = { kind: "jump", target: target.id, isBackEdge, moves: [] };
    if (isBackEdge) {
      target.parameters.forEach((parameter, index) => {
        if (this.isCompanion(parameter)) return;
        this.merges.repeat(parameter, this.lookUp(parameter), { jump, binding: inputs[index] });
      });
    } else {
      this.incoming.set(target, [...(this.incoming.get(target) ?? []), { jump, inputs }]);
    }
    return jump;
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
