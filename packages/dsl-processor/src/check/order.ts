import { DEFAULT_ORDER } from "perigord/dsl";
import type { Report } from "../diagnostics/diagnostic";
import { suggest } from "../diagnostics/suggest";
import type { NodeModel } from "../model/node";
import { operandsOf, replacedBy, subsumes } from "../model/specializations";
import { covers } from "../model/types";

export function checkOrder(node: NodeModel, report: Report): void {
  const owners = new Map<number, string>();
  for (const { name, order } of node.specializations) {
    if (order === undefined || order.value === DEFAULT_ORDER) continue;
    if (order.value < 0 || !Number.isInteger(order.value)) {
      const fix = "Use a whole number from 0 up, or leave it out.";
      report("badOrder", order.at, `${order.value} is not an order.`, fix);
    } else if (owners.has(order.value)) {
      const message = `"${name}" and "${owners.get(order.value)}" both have order ${order.value}.`;
      report("repeatedOrder", order.at, message, "Give each its own order.");
    }
    owners.set(order.value, name);
  }
}

export function checkReachability(node: NodeModel, report: Report): void {
  for (const [index, later] of node.specializations.entries()) {
    const shadow = node.specializations.slice(0, index).find((each) => subsumes(node, each, later));
    if (shadow === undefined) continue;
    const operands = operandsOf(later);
    const isByCast = operandsOf(shadow).some(
      ({ type, sources }, i) =>
        sources.length > 1 && !covers(type.members, operands[i].type.members),
    );
    report(
      "unreachable",
      later.at,
      `"${later.name}" can never run: "${shadow.name}" comes first and takes all its values` +
        (isByCast ? ", through an implicit cast." : "."),
      `Move it before "${shadow.name}", give "${shadow.name}" a guard, or remove it.`,
    );
  }
}

export function checkReplaces(node: NodeModel, report: Report): void {
  const names = node.specializations.map(({ name }) => name);
  for (const [index, { name, replaces }] of node.specializations.entries()) {
    for (const { value, at } of replaces) {
      const target = names.indexOf(value);
      if (target === -1) {
        const fix = suggest(value, names.slice(0, index), "Name an earlier specialization.");
        report("missingReplaced", at, `There is no specialization "${value}".`, fix);
      } else if (target < index) {
        continue;
      } else if (replacedBy(node, node.specializations[target]).has(name)) {
        const message = `"${name}" replaces itself${value === name ? "" : `, through "${value}"`}.`;
        report("circularReplaces", at, message, "Let only the later one replace the earlier.");
      } else {
        const message = `"${name}" replaces "${value}", which is tried after it.`;
        report("laterReplaced", at, message, `Move "${value}" before "${name}".`);
      }
    }
  }
}

export function checkRewriteOn(node: NodeModel, report: Report): void {
  const last = node.specializations.at(-1);
  if (last === undefined || last.rewriteOn.length === 0) return;
  const message = `No specialization comes after "${last.name}" to take over once it throws.`;
  const fix = "Add a more general specialization after it, or remove `rewriteOn`.";
  report("rewriteOnLast", last.rewriteOn[0].at, message, fix);
}
