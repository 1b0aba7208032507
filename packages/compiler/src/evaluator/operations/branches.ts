/** Splitting a path on a condition, learning from the outcome, and leaving compiled code. */
import { classNamed, isOrdinaryClass } from "perigord/ir";
import { Exit, type ExitCause, REPEATABLE } from "../../deopt/exits";
import { Snapshot } from "../../deopt/snapshot";
import type { Speculations } from "../../deopt/speculations";
import { Constant, type Operand, type Resumable, type Variable } from "../../graph/graph";
import { SAFE } from "../../graph/ranges";
import { isStep } from "../../graph/steps";
import {
  ANY,
  BOOLEAN,
  contains,
  difference,
  hasOnly,
  intersection,
  Kind,
  NULLISH,
  NUMBER,
  ofClass,
  ofKinds,
  REFERENCE,
  type Type,
} from "../../graph/types";
import type { State } from "../state/state";
import { FALSE, isChoice, TRUE, type Value } from "../state/values";
import { escapeObjectsIn, toOperand } from "./escape";
import { learnOrder, narrowRange } from "./integers";

/** An exit that passes more values than this resumes at a restart point. */
const WIDE_EXIT = 9;
/** Exits that pass more values than this can make the frame escape. */
const HUGE_EXIT = 64;
const MAX_SIZE_WITH_HUGE_EXITS = 200_000;

/** Whether a value is truthy, if that is known; otherwise the variable to branch on. */
export function truthOf(state: State, value: Value): boolean | Variable {
  const simplified = state.simplify(value);
  const resolved = isChoice(simplified) ? toOperand(state, simplified) : simplified;
  if (resolved.tag === "constant") return Boolean(resolved.value);
  const type = state.typeOf(resolved);
  if (resolved.tag !== "variable" || hasOnly(type, REFERENCE | Kind.Symbol)) return true;
  return hasOnly(type, NULLISH) ? false : resolved;
}

export function testType(state: State, value: Value, tested: Type): Operand {
  const type = state.typeOf(value);
  if (contains(tested, type)) return TRUE;
  if (value.tag !== "variable" || intersection(type, tested).kinds === 0) return FALSE;
  return state.emit(
    "test",
    [value],
    BOOLEAN,
    "none",
    undefined,
    intersection(tested, ofKinds(type.kinds)),
  );
}

/** A test for a number, in a language that promises that all its numbers are ints. */
export function testInt(state: State, value: Value): Operand {
  const test = testType(state, value, NUMBER);
  state.evaluation.hasIntegers = true;
  if (test === TRUE) narrowRange(state, value, SAFE);
  if (test.tag === "variable") state.evaluation.facts.intTests.add(test);
  return test;
}

/**
 * Branches on a condition. `state` goes on where the condition is truthy, and the result is the
 * path where it is not.
 */
export function split(state: State, condition: Variable): State {
  state.evaluation.budget.spendOnCode(0, true);
  const { block } = state;
  const otherwise = state.fork();
  const then = state.startBlock();
  block.terminator = { kind: "branch", inputs: [condition], then, otherwise: otherwise.block };
  learn(state, condition, true);
  learn(otherwise, condition, false);
  return otherwise;
}

function learn(state: State, condition: Operand, isTruthy: boolean): void {
  if (condition.tag === "constant") return;
  const type = state.typeOf(condition);
  if (hasOnly(type, Kind.Boolean)) learnConstant(state, condition, isTruthy ? TRUE : FALSE);
  else if (isTruthy) state.narrow(condition, difference(type, ofKinds(NULLISH)));
  if (condition.definition === undefined) return;

  const { operation, operator, tested, inputs } = condition.definition;
  const [first, second] = inputs;
  if (operator === "!") {
    learn(state, first, !isTruthy);
  } else if (operation === "test" && first.tag === "variable") {
    state.narrow(first, (isTruthy ? intersection : difference)(state.typeOf(first), tested!));
    if (isTruthy && state.evaluation.facts.intTests.has(condition)) narrowRange(state, first, SAFE);
  } else if (operator === "===" && isTruthy) {
    learnEqual(state, first, second);
    learnEqual(state, second, first);
    learnClass(state, first, second);
    learnClass(state, second, first);
  } else if (operation === "builtin" && isTruthy && second?.tag === "variable") {
    if ((first as Constant).value === Number.isSafeInteger) narrowRange(state, second, SAFE);
  } else {
    learnOrder(state, operator, inputs, isTruthy);
  }
}

function learnEqual(state: State, subject: Operand, other: Operand): void {
  if (subject.tag === "constant") return;
  // What equals 0 may be -0.
  if (other.tag === "constant" && other.value !== 0) learnConstant(state, subject, other);
  else state.narrow(subject, intersection(state.typeOf(subject), state.typeOf(other)));
}

/** `value.constructor === C` is the compiler's own test for an exact class, and so is taken for one. */
function learnClass(state: State, subject: Operand, other: Operand): void {
  if (subject.tag !== "variable" || other.tag !== "constant" || subject.definition === undefined)
    return;
  const { operation, inputs } = subject.definition;
  const [object, key] = inputs;
  if (operation !== "load" || key.tag !== "constant" || key.value !== "constructor") return;
  const type = other.value;
  // Primitives have the standard classes too, and those have no IR.
  if (object.tag !== "variable" || !isOrdinaryClass(type) || classNamed(type.name) !== type) return;
  state.narrow(object, intersection(state.typeOf(object), ofClass(type, true)));
}

function learnConstant(state: State, variable: Variable, constant: Constant): void {
  state.evaluation.facts.add(variable, state.region, constant.type, constant);
}

/** Ends a path. */
export function leaveThrough(
  state: State,
  resume: Resumable,
  inputs: readonly Operand[],
  isShared: boolean = false,
): void {
  state.evaluation.budget.spendOnCode(isShared ? 1 : inputs.length + 1, true);
  state.block.terminator = { kind: "exit", inputs: [...inputs], resume };
}

/**
 * Makes the present instruction, which has not begun, the path's restart point, unless the path has
 * one. An exit with many live values resumes at the restart point, and so shares its list of values
 * with the neighbouring exits. Otherwise the code would grow as the guards times the locals.
 */
export function markRestartPoint(state: State): void {
  if (state.restartPoint !== undefined) return;
  const { budget } = state.evaluation;
  // Exits with writes between them cannot share a list. When such exits have made the unit very
  // large, the frame escapes, so that later exits need not pass its locals.
  if (budget.size > MAX_SIZE_WITH_HUGE_EXITS && state.evaluation.widestExit > HUGE_EXIT) {
    escapeObjectsIn(state, state.invocation.guest.frame);
  }
  state.restartPoint = { snapshot: new Snapshot(state, "before"), isUsed: false };
}

/** Ends a path. The interpreter goes on with the present instruction. */
export function exit(state: State, cause: ExitCause): void {
  const { restartPoint, invocation, position, evaluation } = state;
  const mayStartOver =
    restartPoint !== undefined &&
    !evaluation.code.speculations.hasFailed(invocation.node ?? invocation.method, REPEATABLE);
  const isShared = mayStartOver && restartPoint.isUsed;
  let snapshot = isShared ? restartPoint.snapshot : new Snapshot(state, "before");
  if (mayStartOver && snapshot.variables.length > WIDE_EXIT) {
    snapshot = restartPoint.snapshot;
    restartPoint.isUsed = true;
  }
  evaluation.widestExit = Math.max(evaluation.widestExit, snapshot.variables.length);
  // A restart point holds the condition of its branch, whose value is known on this path.
  const inputs = snapshot.variables.map((each) =>
    each.type === BOOLEAN ? state.simplify(each) : each,
  );
  leaveThrough(state, new Exit(snapshot, cause, { invocation, position }), inputs, isShared);
}

function exitUnless(state: State, condition: Variable, cause: ExitCause): void {
  markRestartPoint(state);
  exit(split(state, condition), cause);
}

/**
 * Speculates that a condition holds, unless the same `claim` about `subject` has failed before.
 * Returns whether the path may now rely on the condition.
 */
export function speculate(
  state: State,
  subject: object,
  claim: string,
  condition: () => Operand,
): boolean {
  const { speculations } = state.evaluation.code;
  if (speculations.hasFailed(subject, claim)) return false;
  const holds = truthOf(state, condition());
  if (typeof holds === "boolean") return holds;
  exitUnless(state, holds, {
    reason: `a failed speculation (${claim})`,
    invalidates: true,
    learn: recorder(speculations, subject, claim),
  });
  return true;
}

/**
 * This is a function of its own so that the exit's closure does not keep the evaluator's state
 * alive.
 */
function recorder(log: Speculations, subject: object, claim: string): () => void {
  return () => log.recordFailure(subject, claim);
}

/** Call this before relying on anything that a residual call could have invalidated. */
export function ensureValid(state: State): void {
  if (!state.isDirty) return;
  const code = new Constant(state.evaluation.code);
  const flag = state.emit("load", [code, state.literal("isValid")], ANY, "read");
  const isValid = state.emit("operator", [flag, TRUE], BOOLEAN, "none", "==="); // Cheaper than truthiness.
  exitUnless(state, isValid, { reason: "the code was invalidated during a call" });
  state.isDirty = false;
}

/** Under `deopt-stress`, puts an exit here with the given probability. */
export function maybeForceExit(state: State, probability: number): void {
  const { stress } = state.evaluation.code;
  if (stress === undefined || state.evaluation.constructorDepth > 0 || !stress.chance(probability))
    return;
  const last = state.block.instructions.at(-1);
  if (last !== undefined && isStep(last)) return; // Nothing may come between a step and its branch.
  // Most forced exits are taken rarely, or else the first few of a unit would hide all the others.
  const staying = new Constant(1 - stress.next() ** 4 / 2);
  const inputs = [new Constant(stress.chance), new Constant(stress), staying];
  exitUnless(state, state.emit("call", inputs, ANY, "write"), { reason: "stress", forced: true });
}
