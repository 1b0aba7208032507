import type { Report } from "../diagnostics/diagnostic";
import type { NodeModel } from "../model/node";
import { childrenUseFrame, specializationsUseFrame } from "../model/frames";
import { acceptedBy, cachesOf, operandsOf } from "../model/specializations";
import { MAX_SOURCE_TYPES, sourceCounts } from "../model/state-bits";
import { covers, UNDEFINED } from "../model/types";

export function checkShape(node: NodeModel, report: Report): void {
  const fields = new Set<string>();
  for (const { kind, name, at } of node.inputs) {
    if (kind === "argument" || kind === "rest") continue;
    if (fields.has(name)) report("nameClash", at, `"${name}" is declared twice.`, "Rename one.");
    fields.add(name);
  }
  for (const execute of node.executes) {
    const { name, at, frame } = execute;
    if (execute.arguments.length > node.operands.length) {
      const message = `"${name}" takes more values than the specializations of ${node.name} do.`;
      report("noExecute", at, message, "Remove the extra parameters, or implement it by hand.");
    }
    if (frame === undefined && (specializationsUseFrame(node) || childrenUseFrame(node, execute))) {
      const message = `"${name}" has no frame to give to the children or methods of ${node.name}.`;
      report("noExecute", at, message, "Give it a Frame as its first parameter.");
    }
  }
  for (const specialization of node.specializations) {
    const count = sourceCounts(specialization).reduce((sum, each) => sum + each, 0);
    if (count <= MAX_SOURCE_TYPES) continue;
    const message = `With its casts this takes ${count} types; the most is ${MAX_SOURCE_TYPES}.`;
    report("badCast", specialization.at, message, "Convert some operands in a child node.");
  }
}

export function checkFallbacks(node: NodeModel, report: Report): void {
  for (const [index, fallback] of node.fallbacks.entries()) {
    if (index > 0) {
      const message = `There is already a fallback, "${node.fallbacks[0].name}".`;
      report("twoFallbacks", fallback.at, message, "Remove one, or override the inherited one.");
    }
    for (const { at } of cachesOf(fallback).filter((cache) => cache.onlyIfPresent)) {
      const message = "A fallback cannot decline, so it cannot use cachedIfPresent.";
      report("guardedFallback", at, message, "Use `cached`, or make this a specialization.");
    }
  }
}

export function checkShortCircuits(node: NodeModel, report: Report): void {
  if (node.fallbacks.length > 0) return;
  for (const [index, { origin }] of node.operands.entries()) {
    if (origin.kind !== "flag") continue;
    const isAccepted = node.specializations.some((specialization) =>
      covers(acceptedBy(node, operandsOf(specialization)[index + 1]), UNDEFINED),
    );
    if (isAccepted) continue;
    const { name } = node.operands[index + 1];
    const message = `When "${name}" is skipped it is undefined, which no specialization accepts.`;
    report("badShortCircuit", origin.at, message, "Add `| undefined` to that parameter's type.");
  }
}

export function checkUncached(node: NodeModel, report: Report): void {
  if (node.uncached === undefined) return;
  const input = node.inputs.find(({ kind }) => kind !== "child" && kind !== "children");
  if (input !== undefined) {
    const message = `One shared instance cannot have a "${input.name}" for each of its users.`;
    report("cannotBeUncached", node.uncached, message, "Pass it to execute as an operand.");
  }
  if (!node.executes.some((execute) => execute.arguments.length === node.operands.length)) {
    const message = "A shared instance has no children, and no execute takes all the operands.";
    const fix = `Declare an abstract execute method that takes ${node.operands.length} values.`;
    report("cannotBeUncached", node.uncached, message, fix);
  }
}
