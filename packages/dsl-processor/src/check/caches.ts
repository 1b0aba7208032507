import type { Report } from "../diagnostics/diagnostic";
import { suggest } from "../diagnostics/suggest";
import { type CodePart, parametersUsedBy } from "../model/code";
import type { Guard, NodeModel, Specialization } from "../model/node";
import {
  acceptedBy,
  cachesOf,
  entryLimit,
  hasSeveralEntries,
  operandsOf,
} from "../model/specializations";
import { covers, mayOverlap, type NominalType } from "../model/types";

export function checkCacheOrder(node: NodeModel, report: Report): void {
  for (const { parameters } of [...node.specializations, ...node.fallbacks]) {
    for (const [index, parameter] of parameters.entries()) {
      if (!("initializer" in parameter)) continue;
      const used = parametersUsedBy(parameter.initializer).find((each) => each >= index);
      if (used === undefined) continue;
      const what = used === index ? "itself" : `"${parameters[used].name}", which comes later`;
      const fix = "Use only the parameters before it.";
      report("cacheOrder", parameter.at, `The default of "${parameter.name}" uses ${what}.`, fix);
    }
  }
}

export function checkLimits(node: NodeModel, report: Report): void {
  for (const [index, specialization] of node.specializations.entries()) {
    const { name, limit, at } = specialization;
    if (limit !== undefined && !(Number.isInteger(limit.value) && limit.value >= 1)) {
      report(
        "badLimit",
        limit.at,
        `${limit.value} is not a limit.`,
        "Use a whole number from 1 up.",
      );
    } else if (!hasSeveralEntries(specialization)) {
      if (limit === undefined) continue;
      const message = `The limit has no effect, because "${name}" never has a second entry.`;
      const fix = "Remove it, or add a guard that compares an operand with a cached value.";
      report("badLimit", limit.at, message, fix);
    } else if (!hasGeneralCase(node, specialization, node.specializations.slice(index + 1))) {
      report(
        "cacheOverflow",
        at,
        `Once "${name}" has ${entryLimit(specialization)} entries, no specialization takes ` +
          `all further values${node.fallbacks.length > 0 ? ", and the fallback would get them" : ""}.`,
        `Add a specialization after it without such a cache, usually with \`replaces: ["${name}"]\`.`,
      );
    }
  }
}

/**
 * A fallback is no general case: it means that the values are wrong, and a full cache would send it
 * right ones. Which values an author's guard lets in is not known, so an overlap of types has to do.
 */
function hasGeneralCase(node: NodeModel, cache: Specialization, later: Specialization[]): boolean {
  const typesOf = (each: Specialization): NominalType[] =>
    operandsOf(each).map((parameter) => acceptedBy(node, parameter));
  const wanted = typesOf(cache);
  const successors = later.filter(
    (each) =>
      !hasSeveralEntries(each) && typesOf(each).every((type, i) => mayOverlap(type, wanted[i])),
  );
  if (successors.length !== 1 || node.fallbacks.length === 0 || !acceptsByTypeAlone(cache)) {
    return successors.length > 0;
  }
  const [only] = successors;
  return only.guards.length === 0 && typesOf(only).every((type, i) => covers(type, wanted[i]));
}

/** Whether any values of its types get an entry, as when its guard is `value === known`. */
function acceptsByTypeAlone(cache: Specialization): boolean {
  const isIdentityTest = ({ condition }: Guard): boolean =>
    /^\(?_ === _\)?$/.test(condition.map((part) => (isParameter(part) ? "_" : part)).join(""));
  const isParameter = (part: CodePart): boolean =>
    typeof part === "object" && part.kind === "parameter";
  return (
    cache.guards.every(isIdentityTest) &&
    cachesOf(cache).every(({ onlyIfPresent }) => !onlyIfPresent)
  );
}

export function checkAssumptions(node: NodeModel, report: Report): void {
  const declared = node.inputs.filter(({ kind }) => kind === "assumption").map(({ name }) => name);
  for (const specialization of node.specializations) {
    for (const { value: name, at } of specialization.assumptions) {
      const parameter = specialization.parameters.find((each) => each.name === name);
      if (parameter === undefined) {
        if (declared.includes(name)) continue;
        const known = [...declared, ...cachesOf(specialization).map((cache) => cache.name)];
        const fix = suggest(name, known, `Add @NodeAssumptions("${name}"), or cache one.`);
        report("undeclaredAssumption", at, `No assumption is called "${name}".`, fix);
      } else if (parameter.kind !== "cached") {
        const message = `"${name}" can differ from one execution to the next.`;
        const fix = `Name a cached parameter, as in \`stable = cached(…)\`.`;
        report("dynamicAssumption", at, message, fix);
      } else if (parameter.holds !== "assumption" && parameter.holds !== "assumptions") {
        const message = `"${name}" is a ${parameter.type.text}.`;
        report("notAnAssumption", at, message, "Cache an Assumption, or an array of them.");
      }
    }
  }
}
