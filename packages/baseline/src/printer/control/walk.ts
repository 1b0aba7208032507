/**
 * Control flow within one inlined method, in one pass. The IR only branches forward, loops aside,
 * so always advancing the path that is furthest behind lets all paths that will meet at an
 * instruction get there before any goes on. There those that are alike merge, and the others stay
 * apart until going on would print much of the program twice.
 */
import { type IrInstruction, NO_HANDLER, NO_REGISTER } from "perigord/ir";
import { holdsFrame, isNode } from "../operations/calls";
import { execute, read, readAll } from "../operations/execute";
import { exitIfStale } from "../operations/exits";
import { textOf, textOfTest } from "../operations/expressions";
import { intrinsicOf } from "../operations/intrinsics";
import { truthOf } from "../operations/operators";
import { takeSlowPath } from "../operations/residual";
import type { Path } from "../state/path";
import { type Printing, Unprintable } from "../state/printing";
import { FALSE, isArray, isSame, TRUE, type Value } from "../state/values";
import { Loop } from "./loops";
import { areAlike, merge } from "./merge";

const MAX_PATHS_APART = 6;
/** IR instructions per unit: about a second's worth. */
const MAX_STEPS = 10_000_000;
/** For a loop that has no condition to tell whether unrolling will end. */
const MAX_UNCONDITIONAL_ITERATIONS = 8;
const MAX_ITERATIONS = 100_000;

/** Prints the path's method from its start, and gives every way in which it ends. */
export function printMethod(printing: Printing, path: Path): Path[] {
  const walk = new Walk(printing, path);
  walk.advanceTo(Infinity);
  return walk.outcomes;
}

class Walk {
  readonly outcomes: Path[] = [];
  /** Sorted by position, with the path that is furthest behind last. */
  private readonly pending: Path[];
  /** The paths that have reached the back edge of a loop, and wait for the rest of the iteration. */
  private repeating: Path[] = [];
  /** What the innermost loop that is being unrolled has found its condition to be. */
  private condition: "unseen" | "constant" | "variable" = "unseen";
  private readonly code: readonly IrInstruction[];

  constructor(
    private readonly printing: Printing,
    path: Path,
  ) {
    this.pending = [path];
    this.code = path.call.method.ir.code;
  }

  /** Advances all paths until none is left before `end`. */
  advanceTo(end: number): void {
    const { pending } = this;
    while (pending.length > 0 && pending[pending.length - 1].position < end) {
      const path = pending.pop()!;
      if (this.nextPosition() !== path.position) {
        this.run(path, Math.min(end, this.nextPosition()));
        continue;
      }
      const paths = [path];
      while (this.nextPosition() === path.position) paths.push(pending.pop()!);
      for (const group of this.mergeAlike(paths.reverse())) this.run(group, group.position + 1);
    }
  }

  private nextPosition(): number {
    const { pending } = this;
    return pending.length === 0 ? Infinity : pending[pending.length - 1].position;
  }

  private schedule(path: Path): void {
    const { pending } = this;
    let index = pending.length;
    for (; index > 0 && pending[index - 1].position < path.position; index--) {
      pending[index] = pending[index - 1];
    }
    pending[index] = path;
  }

  private mergeAlike(paths: Path[]): Path[] {
    const groups: Path[][] = [];
    for (const path of paths) {
      const group = groups.find((each) => areAlike(path, each[0]));
      if (group === undefined) groups.push([path]);
      else group.push(path);
      if (groups.length > MAX_PATHS_APART) break;
    }
    const staysApart =
      groups.length <= MAX_PATHS_APART && (groups.length === 1 || this.isCheap(paths));
    return staysApart
      ? groups.map((group) => merge(this.printing, group))
      : [merge(this.printing, paths)];
  }

  /** Whether the instruction that the paths are at can be printed for each of them. */
  private isCheap(paths: readonly Path[]): boolean {
    const [path] = paths;
    const { opcode, operands, unroll, target } = this.code[path.position];
    const { method } = path.call;
    if (opcode === "loop") {
      return (
        unroll && !method.passesOn(path.registers.findIndex(holdsFrame), path.position, target)
      );
    }
    if (opcode !== "call") return opcode !== "apply";
    const callee = read(path, operands[0]);
    if (!paths.every((other) => isSame(read(other, operands[0]), callee))) return false;
    const known = this.printing.catalog.calleeOf(callee);
    if (known === undefined) return intrinsicOf(callee) !== undefined;
    const args = readAll(path, operands, 2);
    const frameAt = args.findIndex(holdsFrame);
    if (frameAt >= 0 && !known.method.passesOn(frameAt + 1)) return known.method.isSmall;
    if (isNode(read(path, operands[1])) || callee.tag === "virtual") return false;
    // A helper that runs nodes is repeated only to save an array, as one that spreads values would.
    return frameAt < 0 || paths.some((each) => readAll(each, operands, 2).some(isArray));
  }

  /** Runs a path for as long as it does not fork, and is before `end`. */
  private run(path: Path, end: number): void {
    const { printing, code } = this;
    while (path.position < end) {
      const instruction = code[path.position];
      if (++printing.steps > MAX_STEPS) throw new Unprintable(`it takes over ${MAX_STEPS} steps`);
      switch (instruction.opcode) {
        case "branch": {
          const condition = read(path, instruction.operands[0]);
          const truth = truthOf(path, condition);
          if (instruction.unroll && this.condition !== "variable") {
            this.condition = truth === undefined ? "variable" : "constant";
          }
          if (truth === undefined) return this.branch(path, instruction, condition);
          if (!this.goTo(path, truth ? instruction.target : instruction.otherwise)) return;
          continue;
        }
        case "jump":
          if (!this.goTo(path, instruction.target)) return;
          continue;
        case "return":
          return void this.outcomes.push(path.giving(read(path, instruction.operands[0])));
        case "throw":
          return this.raise(path, read(path, instruction.operands[0]));
        case "loop":
          return instruction.unroll
            ? this.unroll(path, instruction.target)
            : this.loop(path, instruction.target);
        case "catch":
          path.position++; // `raise` has set its register.
          continue;
        case "move":
        case "operator":
          break;
        default:
          exitIfStale(printing, path);
      }
      const result = execute(printing, path, instruction);
      if (!Array.isArray(result)) {
        complete(path, instruction, result);
      } else if (result.length === 1 && !result[0].threw) {
        path = result[0];
        complete(path, instruction, path.value);
      } else {
        for (const outcome of result) {
          if (outcome.threw) this.raise(outcome, outcome.value);
          else this.schedule(complete(outcome, instruction, outcome.value));
        }
        return;
      }
    }
    this.schedule(path);
  }

  /** Tells whether the path goes on. At a back edge it waits. */
  private goTo(path: Path, target: number): boolean {
    const isForward = target > path.position;
    path.position = target;
    if (!isForward) this.repeating.push(path);
    return isForward;
  }

  private branch(path: Path, { target, otherwise }: IrInstruction, condition: Value): void {
    const { printing } = this;
    if (path.slowPath !== undefined && printing.listing.size >= path.call.sizeLimit) {
      return void takeSlowPath(printing, path, false);
    }
    const text =
      condition.tag === "test"
        ? textOfTest(printing, path, condition, true)
        : textOf(printing, path, condition);
    const negation =
      condition.tag === "test" ? textOfTest(printing, path, condition, false) : `!${text}`;
    const other = path.fork();
    printing.listing.branch(path, other, text, negation);
    learn(path, condition, true);
    learn(other, condition, false);
    if (this.goTo(other, otherwise)) this.schedule(other);
    if (this.goTo(path, target)) this.schedule(path);
  }

  private raise(path: Path, exception: Value): void {
    const { handler } = this.code[path.position];
    if (handler !== NO_HANDLER) {
      const { result } = this.code[handler];
      if (result !== NO_REGISTER) path.registers[result] = exception;
      path.position = handler + 1;
      this.schedule(path);
    } else if (path.call.isInsideTry) {
      this.outcomes.push(path.giving(exception, true));
    } else {
      this.printing.listing.finish(path, `throw ${textOf(this.printing, path, exception)};`);
    }
  }

  /** Prints one iteration, and gives the paths that would repeat it. */
  private iterate(paths: readonly Path[], end: number): Path[] {
    const header = paths[0].position;
    for (const path of paths) {
      path.position = header + 1;
      this.schedule(path);
    }
    this.advanceTo(end);
    const repeating = this.repeating.filter((path) => path.position === header);
    this.repeating = this.repeating.filter((path) => path.position !== header);
    return repeating;
  }

  /** The first iteration whose condition is not a constant is also the last to be unrolled. */
  private unroll(entry: Path, end: number): void {
    const outerCondition = this.condition;
    let paths = [entry];
    for (let count = 0; paths.length > 0; count++) {
      this.condition = "unseen";
      paths = this.iterate(paths, end);
      const limit = this.condition === "unseen" ? MAX_UNCONDITIONAL_ITERATIONS : MAX_ITERATIONS;
      if (paths.length > 0 && (this.condition === ("variable" as string) || count >= limit)) {
        this.loop(merge(this.printing, paths), end);
        break;
      }
    }
    this.condition = outerCondition;
  }

  private loop(entry: Path, end: number): void {
    const outerCondition = this.condition;
    const loop = new Loop(this.printing, entry);
    const repeating = this.iterate([entry], end);
    loop.close(repeating.length === 0 ? undefined : merge(this.printing, repeating));
    this.condition = outerCondition;
  }
}

function complete(path: Path, { result }: IrInstruction, value: Value): Path {
  if (result !== NO_REGISTER) path.registers[result] = value;
  path.position++;
  return path;
}

function learn(path: Path, condition: Value, holds: boolean): void {
  if (condition.tag !== "test") return;
  const register = path.registers.lastIndexOf(condition);
  if (register >= 0 && condition.operator !== "typeof")
    path.registers[register] = holds ? TRUE : FALSE;
  if (condition.operator === "!") learn(path, condition.left, !holds);
  else path.facts = { first: { test: condition, holds }, rest: path.facts };
}
