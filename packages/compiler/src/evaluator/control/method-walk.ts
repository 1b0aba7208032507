/**
 * Control flow within one inlined method. The IR only branches forward, loops aside, so always
 * advancing the path that is furthest behind lets all paths that will meet at an instruction get
 * there before any goes on. There the ones that are alike merge, and the others stay apart for as
 * long as what follows is cheap to repeat.
 */
import type { Frame } from "perigord/runtime/internal";
import type { Variable } from "../../graph/graph";
import { type IrInstruction, NO_HANDLER, NO_REGISTER, type Opcode } from "perigord/ir";
import { markRestartPoint, maybeForceExit, split, truthOf } from "../operations/branches";
import { execute, read } from "../operations/execute";
import type { Evaluation } from "../state/evaluation";
import { NO_LOOP, type Outcome, type State } from "../state/state";
import { isSameValue, type Value } from "../state/values";
import { LoopHeader } from "./loop-header";
import { areAlike, merge } from "./merge";

const MAX_PATHS_APART = 48;
/** What a call or a loop may cost and still be repeated for each path. */
const CHEAP_SIZE = 120;
const CHEAP_STEPS = 2000;
const MAX_UNROLLED_ITERATIONS = 100_000;
/** The limit for a loop that has no condition, where nothing tells whether unrolling will end. */
const MAX_UNCONDITIONAL_ITERATIONS = 64;

const FORCED_EXITS_PER_INSTRUCTION = 0.004;
const FORCED_EXITS_PER_BRANCH = 0.1;

const MAY_BE_EXPENSIVE: ReadonlySet<Opcode> = new Set([
  "call",
  "apply",
  "new",
  "getter",
  "setter",
  "loop",
]);

/** Runs the state's invocation from its start, and gives every way in which it ends. */
export function evaluateMethod(state: State): Outcome[] {
  const walk = new MethodWalk(state);
  walk.advanceTo(Infinity);
  return walk.outcomes;
}

class MethodWalk {
  readonly outcomes: Outcome[] = [];
  private pending: State[];
  private readonly code: readonly IrInstruction[];
  private readonly evaluation: Evaluation;
  /** What the innermost loop that is being unrolled has found its condition to be. */
  private condition: "unseen" | "constant" | "variable" = "constant";

  constructor(state: State) {
    this.pending = [state];
    this.code = state.invocation.method.ir.code;
    this.evaluation = state.evaluation;
  }

  /** Advances all paths until none is left before `end`. */
  advanceTo(end: number): void {
    while (this.pending.length > 0 && this.condition !== "variable") {
      if (this.pending.length === 1) {
        if (this.pending[0].position >= end) return;
        this.step(this.pending.pop()!);
        continue;
      }
      const position = this.pending.reduce((least, state) => Math.min(least, state.position), end);
      if (position === end) return;
      const groups = mergeAlike(this.take((state) => state.position === position));
      if (groups.length > 1 && MAY_BE_EXPENSIVE.has(this.code[position].opcode))
        this.stepApartIfCheap(groups);
      else for (const state of groups) this.step(state);
    }
  }

  private take(isWanted: (state: State) => boolean): State[] {
    const taken = this.pending.filter(isWanted);
    this.pending = this.pending.filter((state) => !isWanted(state));
    return taken;
  }

  /** Runs `trial` on forks of `states`. If the trial returns false, all its work is undone. */
  private attempt(states: State[], trial: (forks: State[]) => boolean): boolean {
    const rollBack = this.evaluation.savePoint();
    const { condition } = this;
    const pending = this.pending.slice();
    const outcomeCount = this.outcomes.length;
    const forks = states.map((state) => state.fork());
    states.forEach((state, index) => state.jumpTo(forks[index].block));
    if (trial(forks)) return true;
    rollBack();
    this.condition = condition;
    this.pending = pending;
    this.outcomes.length = outcomeCount;
    return false;
  }

  private stepApartIfCheap(groups: State[]): void {
    const isCheap = ([fork]: State[]): boolean =>
      this.evaluation.budget.within(CHEAP_SIZE, CHEAP_STEPS, () => (this.step(fork), true)) ??
      false;
    const expensive = groups.findIndex((state) => !this.attempt([state], isCheap));
    if (expensive >= 0) this.step(merge(groups.slice(expensive)));
  }

  private step(state: State): void {
    const instruction = this.code[state.position];
    this.evaluation.budget.spendStep();
    switch (instruction.opcode) {
      case "jump":
        return this.goTo(state, instruction.target);
      case "branch":
        return this.branch(state, instruction);
      case "loop":
        return instruction.unroll
          ? this.unroll(state, instruction.target)
          : this.loop(state, instruction.target);
      case "catch":
        return this.goTo(state, state.position + 1); // `raise` has set its register.
      case "return":
        return void this.outcomes.push({
          state,
          value: read(state, instruction.operands[0]),
          threw: false,
        });
      case "throw":
        return this.raise(state, read(state, instruction.operands[0]));
    }
    maybeForceExit(state, FORCED_EXITS_PER_INSTRUCTION);
    const result = execute(state, instruction);
    if (!Array.isArray(result)) return this.proceed(state, instruction, result);
    for (let index = 0; index < result.length; index++) {
      const { state, value, threw } = result[index];
      if (threw) this.raise(state, value);
      else this.proceed(state, instruction, value);
    }
  }

  private proceed(state: State, { result }: IrInstruction, value: Value): void {
    if (result !== NO_REGISTER) state.registers[result] = value;
    state.position++;
    if (state.heap.needsSweep && this.evaluation.constructorDepth === 0)
      state.heap.sweep(state.roots());
    this.pending.push(state);
  }

  private goTo(state: State, target: number): void {
    const isBackEdge = target <= state.position;
    state.repeats = isBackEdge ? target : NO_LOOP;
    state.position = isBackEdge ? this.code[target].target : target;
    this.pending.push(state);
  }

  private raise(state: State, exception: Value): void {
    const { handler } = this.code[state.position];
    if (handler === NO_HANDLER)
      return void this.outcomes.push({ state, value: exception, threw: true });
    const { result } = this.code[handler];
    if (result !== NO_REGISTER) state.registers[result] = exception;
    this.goTo(state, handler + 1);
  }

  private branch(state: State, { operands, target, otherwise, unroll }: IrInstruction): void {
    const truth: boolean | Variable = truthOf(state, read(state, operands[0]));
    const isConstant = typeof truth === "boolean";
    if (unroll && this.condition === "unseen")
      this.condition = isConstant ? "constant" : "variable";
    if (isConstant) return this.goTo(state, truth ? target : otherwise);
    maybeForceExit(state, FORCED_EXITS_PER_BRANCH);
    markRestartPoint(state);
    this.goTo(split(state, truth), otherwise);
    this.goTo(state, target);
  }

  /** Evaluates one pass over a loop's body, and gives the paths that would repeat it. */
  private iterate(states: State[], end: number): State[] {
    const header = states[0].position;
    for (const state of states) this.goTo(state, header + 1);
    this.advanceTo(end);
    const repeating = this.take((state) => state.repeats === header);
    for (const state of repeating) {
      state.position = header;
      state.repeats = NO_LOOP;
    }
    return repeating;
  }

  private unroll(entry: State, end: number): void {
    const outerCondition = this.condition;
    let states = [entry];
    for (let count = 0; states.length > 0; count++) {
      const previous = states;
      const isUnrolled = this.attempt(previous, (forks) => {
        this.condition = "unseen";
        states = this.iterate(forks, end);
        if (this.condition === ("variable" as string)) return false;
        const limit =
          this.condition === "unseen" ? MAX_UNCONDITIONAL_ITERATIONS : MAX_UNROLLED_ITERATIONS;
        return states.length === 0 || (count < limit && hasAdvanced(previous[0], states[0]));
      });
      this.condition = outerCondition;
      if (isUnrolled) continue;
      return this.loopInstead(merge(previous), end);
    }
  }

  /** A loop over slots or children that is not unrolled slows the rest of the unit too. */
  private loopInstead(entry: State, end: number): void {
    const problem = "a loop is not unrolled: its bound is not a constant";
    entry.note("loop", problem);
    const { notes } = this.evaluation;
    const note = notes.at(-1)!;
    const hadSlots = hasVirtualSlots(entry);
    const earlier = new Set(this.pending);
    this.loop(entry, end);
    if (hadSlots && this.pending.some((state) => !earlier.has(state) && !hasVirtualSlots(state)))
      notes.push({ ...note, kind: "bailout", message: `${problem}, and the frame escapes` });
  }

  private loop(entry: State, end: number): void {
    const outerCondition = this.condition;
    const pass = ([state]: State[]): boolean => {
      this.condition = "constant";
      const header = new LoopHeader(state);
      const repeating = this.iterate([state], end);
      return repeating.length === 0 || header.close(merge(repeating));
    };
    while (!this.attempt([entry], pass));
    this.condition = outerCondition;
  }
}

function hasVirtualSlots(state: State): boolean {
  const frame = state.resolve(state.invocation.guest.frame);
  if (frame.tag !== "virtual") return false;
  const { keys, values } = state.heap.read(frame);
  return state.resolve(values[keys!.indexOf("slots" satisfies keyof Frame)]).tag === "virtual";
}

function mergeAlike(states: State[]): State[] {
  const groups: State[][] = [];
  for (const state of states) {
    const group = groups.find(([other]) => areAlike(state, other));
    if (group === undefined) groups.push([state]);
    else group.push(state);
  }
  return groups.length > MAX_PATHS_APART ? [merge(states)] : groups.map(merge);
}

/** Whether an iteration changed a constant. If not, unrolling would go on for ever. */
function hasAdvanced(before: State, after: State): boolean {
  return after.invocation.method.liveness.before(after.position).some((register) => {
    const value = after.registers[register];
    return value.tag === "constant" && !isSameValue(value, before.registers[register]);
  });
}
