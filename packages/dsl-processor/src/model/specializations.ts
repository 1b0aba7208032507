/** Facts about specializations that both the checks and the generator need. */
import { DEFAULT_LIMIT } from "perigord/dsl";
import { parametersUsedBy } from "./code";
import type {
  CachedParameter,
  Guard,
  NodeModel,
  OperandParameter,
  Parameter,
  Specialization,
} from "./node";
import { covers, type NominalType } from "./types";

export function operandsOf({ parameters }: Specialization): OperandParameter[] {
  return parameters.filter((parameter) => parameter.kind === "operand");
}

export function cachesOf({ parameters }: Specialization): CachedParameter[] {
  return parameters.filter((parameter) => parameter.kind === "cached");
}

/** The kinds of parameter that a guard depends on, also through per-execution defaults. */
function kindsUsed({ parameters }: Specialization, guard: Guard): Set<Parameter["kind"]> {
  const used = new Set(guard.uses);
  for (const index of used) {
    const parameter = parameters[index];
    if (parameter.kind !== "bound") continue;
    for (const earlier of parametersUsedBy(parameter.initializer)) used.add(earlier);
  }
  return new Set([...used].map((index) => parameters[index].kind));
}

/** A guard on cached values alone cannot change its mind after the entry is made. */
export function isTestedOnce(specialization: Specialization, guard: Guard): boolean {
  const kinds = kindsUsed(specialization, guard);
  return kinds.has("cached") && kinds.size === 1;
}

export function hasSeveralEntries(specialization: Specialization): boolean {
  return specialization.guards.some((guard) => {
    const kinds = kindsUsed(specialization, guard);
    return kinds.has("cached") && kinds.size > 1;
  });
}

export function entryLimit(specialization: Specialization): number {
  return hasSeveralEntries(specialization) ? (specialization.limit?.value ?? DEFAULT_LIMIT) : 1;
}

/** The names of all that a specialization replaces, directly or not. */
export function replacedBy(node: NodeModel, specialization: Specialization): Set<string> {
  const names = new Set(specialization.replaces.map(({ value }) => value));
  for (const name of names) {
    const replaced = node.specializations.find((each) => each.name === name);
    for (const { value } of replaced?.replaces ?? []) names.add(value);
  }
  return names;
}

/** The values that get past a parameter's type test, implicit casts included. */
export function acceptedBy(node: NodeModel, parameter: OperandParameter): NominalType {
  if (parameter.sources.length === 0) return node.operands[parameter.operand].type;
  return parameter.sources.flatMap((source) => source.type.members);
}

/** Whether `general` is sure to take any values that `specific` would. */
export function subsumes(
  node: NodeModel,
  general: Specialization,
  specific: Specialization,
): boolean {
  const mayDecline =
    general.rewriteOn.length > 0 ||
    general.assumptions.length > 0 ||
    cachesOf(general).some((cache) => cache.onlyIfPresent);
  if (mayDecline) return false;
  const guards = new Set(specific.guards.map((guard) => guardKey(specific, guard)));
  guards.delete(undefined);
  const operands = operandsOf(specific);
  return (
    general.guards.every((guard) => guards.has(guardKey(general, guard))) &&
    operandsOf(general).every(
      (parameter, index) =>
        parameter.sources.length === 0 ||
        covers(acceptedBy(node, parameter), acceptedBy(node, operands[index])),
    )
  );
}

/** Equal for guards that test the same of the operands; `undefined` for one that tests more. */
function guardKey({ parameters }: Specialization, guard: Guard): string | undefined {
  const parts: unknown[] = [];
  for (const part of guard.condition) {
    const isParameter = typeof part === "object" && part.kind === "parameter";
    const parameter = isParameter ? parameters[part.index] : undefined;
    if (parameter === undefined) parts.push(part);
    else if (parameter.kind !== "operand") return undefined;
    // After a cast the guard sees another value.
    else parts.push([parameter.operand, parameter.sources.length > 1 && parameter.type.text]);
  }
  return JSON.stringify(parts);
}
