/** The collector is JavaScript's, which takes no orders. Only weak tables have one of their own. */
import type { BuiltinNode } from "../../nodes/builtin";
import type { Arguments, Value } from "../../runtime/values";

/** What each option gives in PUC Lua when it is first used. */
const ANSWERS = new Map<string, Value>([
  ["collect", 0],
  ["stop", 0],
  ["restart", 0],
  ["step", true],
  ["setpause", 200],
  ["setstepmul", 200],
]);

/** @NeverInline */
export function collectgarbage(node: BuiltinNode, args: Arguments): Value {
  const option = node.optionalString(args, 1, "collect");
  if (option === "count") return kilobytesInUse(node);
  const collects = option === "collect" || option === "step";
  if (collects && node.lua.hasWeakReferences()) node.lua.collect(node);
  return ANSWERS.get(option) ?? node.badArgument(1, `invalid option '${option}'`);
}

/** @NeverInline */
export function gcinfo(node: BuiltinNode): number {
  return Math.floor(kilobytesInUse(node));
}

/** The heap is the host's too, so its size is told only to a guest that may see the system. */
function kilobytesInUse(node: BuiltinNode): number {
  if (!node.getContext().isGranted("os")) return 0;
  return process.getBuiltinModule("node:v8").getHeapStatistics().used_heap_size / 1024;
}
