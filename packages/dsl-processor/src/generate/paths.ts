/** The ways in which generated code tries a specialization. Each tells whether it can fail. */
import { parametersUsedBy } from "../model/code";
import type { Guard, Specialization } from "../model/node";
import { cachesOf, entryLimit, isTestedOnce, operandsOf } from "../model/specializations";
import { Attempt, validityTest } from "./attempt";
import type { MethodBody } from "./method-body";
import { cachedAssumptionsOf, mask, nodeAssumptionsOf } from "./node-plan";

/** Runs an active specialization. If it is `alone`, the node's class already says that it is. */
export function writeFastPath(
  body: MethodBody,
  specialization: Specialization,
  state: "alone" | "polymorphic",
): boolean {
  const attempt = new Attempt(body, specialization, "seen");
  const { plan, writer } = body;
  if (state === "polymorphic") attempt.requireBits(attempt.bits.active, "some");
  if (plan.node.fallbacks.includes(specialization)) {
    attempt.flush();
    for (const other of plan.node.specializations) writeFallbackGuard(body, other);
  }
  attempt.requireTypes();
  const ownAssumptions = nodeAssumptionsOf(specialization).map((name) => `this.${name}`);
  const entryAssumptions =
    cachedAssumptionsOf(specialization).length > 0 ? [plan.local("entry")] : [];
  const leaveUnlessValid = (assumptions: readonly string[]): void => {
    if (assumptions.length === 0) return;
    attempt.flush();
    const invalid = assumptions.map((assumption) => `!${assumption}.isValid()`);
    writer.block(`if (${invalid.join(" || ")})`, () => body.writeSlowPathCall());
  };

  leaveUnlessValid(ownAssumptions);
  const laterGuards = requireGuardsBeforeCaches(attempt);
  if (cachesOf(specialization).length > 0) {
    defineForAllEntries(attempt, laterGuards);
    enterEntry(attempt, state === "alone" ? "first" : "each");
    leaveUnlessValid(entryAssumptions);
    requireEntryGuards(attempt, laterGuards);
  }
  attempt.defineAll();
  // Unlike a guard, a default may have effects.
  if (specialization.parameters.some(({ kind }) => kind === "bound")) {
    leaveUnlessValid([...ownAssumptions, ...entryAssumptions]);
  }
  writeCallOrExclude(attempt);
  attempt.end();
  return attempt.mayFail;
}

/** Goes to the slow path if a specialization that has not run would take the operands. */
function writeFallbackGuard(body: MethodBody, specialization: Specialization): void {
  const attempt = new Attempt(body, specialization, "all");
  const { active, excluded, seen } = attempt.bits;
  const hasCaches = cachesOf(specialization).length > 0;
  const hasCasts = seen.some((bits) => bits.length > 0);
  body.writer.line(`// Not if ${specialization.name} applies.`);
  attempt.requireBits(excluded | (hasCaches || hasCasts ? 0 : active), "none");
  if (hasCaches && !hasCasts) requireRoom(attempt);
  attempt.requireTypes();
  attempt.requireNodeAssumptions();
  requireGuardsBeforeCaches(attempt);
  attempt.flush();
  // Whether a new entry applies is known only by making it, and the answer may be "no" each time.
  // So that is a plain call: compiled code is discarded only if the node does change.
  if (!hasCaches) body.writeTransfer();
  body.writeSpecializeCall();
  attempt.end();
}

/** Activates a specialization if it applies, and runs it. */
export function writeSlowPath(body: MethodBody, specialization: Specialization): boolean {
  const attempt = new Attempt(body, specialization, "all");
  const { plan } = body;
  const caches = cachesOf(specialization);
  attempt.requireBits(attempt.bits.excluded, "none");
  attempt.requireTypes();
  attempt.requireNodeAssumptions();
  const laterGuards = requireGuardsBeforeCaches(attempt);
  const activateAndCall = (newEntry?: () => string): void => {
    attempt.defineAll();
    if (specialization.parameters.some((parameter) => "initializer" in parameter)) {
      attempt.requireNodeAssumptions();
      requireCachedAssumptions(attempt);
    }
    attempt.flush();
    const seen = seenBits(attempt);
    const args = ["this", `"${specialization.name}"`];
    if (seen !== undefined || newEntry) args.push(seen ?? "0");
    if (newEntry) args.push(newEntry());
    body.writer.line(body.writer.list(`${plan.states}.activate(`, args, ");"));
    writeCallOrExclude(attempt);
  };

  if (caches.length === 0) {
    activateAndCall();
  } else {
    defineForAllEntries(attempt, laterGuards);
    // There may be an entry after all: one that a child made by running this node recursively.
    attempt.branch(() => {
      enterEntry(attempt, "each");
      requireEntryGuards(attempt, laterGuards);
      activateAndCall();
    });
    attempt.caches = "evaluated and adopted";
    requireRoom(attempt);
    for (const guard of laterGuards) attempt.requireGuard(guard);
    activateAndCall(() => {
      const values = caches.map((cache) => attempt.value(specialization.parameters.indexOf(cache)));
      return `new ${plan.entryType(specialization)}(${values.join(", ")})`;
    });
  }
  attempt.end();
  return attempt.mayFail;
}

/** Returns if the operands are of the types that a specialization takes. */
export function writeTypeCheck(body: MethodBody, specialization: Specialization): void {
  const attempt = new Attempt(body, specialization, "all");
  attempt.requireTypes();
  attempt.flush();
  body.writer.line("return;");
  attempt.end();
}

/** Runs a specialization without any state, evaluating its caches anew. */
export function writeUncachedPath(body: MethodBody, specialization: Specialization): boolean {
  const attempt = new Attempt(body, specialization, "all");
  attempt.requireTypes();
  for (const guard of specialization.guards) attempt.requireGuard(guard);
  attempt.defineAll();
  requireCachedAssumptions(attempt);
  attempt.writeCall(() => {});
  attempt.end();
  return attempt.mayFail || specialization.rewriteOn.length > 0;
}

/** A parameter, and all that a per-execution default is computed from. */
function withInputs(specialization: Specialization, index: number): number[] {
  const parameter = specialization.parameters[index];
  const inputs = parameter.kind === "bound" ? parametersUsedBy(parameter.initializer) : [];
  return [index, ...inputs.flatMap((input) => withInputs(specialization, input))];
}

function needsCache(specialization: Specialization, index: number): boolean {
  const { parameters } = specialization;
  return withInputs(specialization, index).some((each) => parameters[each].kind === "cached");
}

/** Tests the guards that come before any cache is needed, and returns the others. */
function requireGuardsBeforeCaches(attempt: Attempt): Guard[] {
  const { specialization } = attempt;
  const remaining = [...specialization.guards];
  const usesCache = ({ condition }: Guard): boolean =>
    parametersUsedBy(condition).some((index) => needsCache(specialization, index));
  while (remaining.length > 0 && !usesCache(remaining[0])) attempt.requireGuard(remaining.shift()!);
  return remaining;
}

/** Computes what the next guard needs of the operands once, rather than for each entry. */
function defineForAllEntries(attempt: Attempt, [next]: readonly Guard[]): void {
  const { specialization } = attempt;
  const needed = parametersUsedBy(next?.condition ?? []).flatMap((i) =>
    withInputs(specialization, i),
  );
  attempt.define(needed.filter((index) => !needsCache(specialization, index)));
}

function enterEntry(attempt: Attempt, which: "first" | "each"): void {
  const { plan, writer, specialization } = attempt;
  const entry = plan.local("entry");
  const entries = `this.${plan.entriesField(specialization)}`;
  attempt.flush();
  attempt.caches = "entry";
  attempt.mayFail = true;
  if (which === "each") return writer.open(`for (const ${entry} of ${entries})`);
  // A child may have rewritten the node, and emptied the cache, since this method began.
  writer.line(`const ${entry} = ${entries}[0];`);
  attempt.require(`${entry} !== undefined`);
}

function requireEntryGuards(attempt: Attempt, guards: readonly Guard[]): void {
  for (const guard of guards) {
    if (!isTestedOnce(attempt.specialization, guard)) attempt.requireGuard(guard);
  }
}

function requireRoom(attempt: Attempt): void {
  const { plan, specialization } = attempt;
  attempt.require(
    `this.${plan.entriesField(specialization)}.length < ${entryLimit(specialization)}`,
  );
}

function requireCachedAssumptions(attempt: Attempt): void {
  const { plan, specialization } = attempt;
  for (const cache of cachedAssumptionsOf(specialization)) {
    const value = attempt.value(specialization.parameters.indexOf(cache));
    attempt.require(validityTest(plan, cache, value));
  }
}

/** An expression for the bits of the source types that the operands have. */
function seenBits(attempt: Attempt): string | undefined {
  const choices = operandsOf(attempt.specialization)
    .filter(({ sources }) => sources.length > 1)
    .map((each) => `(${attempt.bySource(each, attempt.bits.seen[each.operand].map(mask))})`);
  return choices.length === 0 ? undefined : choices.join(" | ");
}

function writeCallOrExclude(attempt: Attempt): void {
  const { body, plan, specialization } = attempt;
  attempt.writeCall(() => {
    body.writeTransfer();
    body.writer.line(`${plan.states}.exclude(this, "${specialization.name}");`);
    body.writeSpecializeCall();
  });
}
