import type { HostFunction } from "perigord";
import type { BuiltinNode } from "../nodes/builtin";
import type { Builtin } from "../runtime/functions";
import { calleeNameAt, levelsAt } from "../runtime/stack";
import type { Arguments, Result } from "../runtime/values";
import type { HostData } from "./host-data";

export function callHost(node: BuiltinNode, args: Arguments): Result {
  const host = (args[0] as Builtin).upvalue as HostFunction<Result>;
  const self = node.hostData(args, 1);
  const skipsSelf = self !== undefined && isGivenSelf(node, host, self, args.length - 1);
  return host.call(skipsSelf ? args.slice(2) : args.slice(1), node);
}

/**
 * A method has its object as `this`, so `api:add(2)` must not pass that again. Nor must
 * `pcall(api.add, api, 2)`, which has one argument too many.
 * @NeverInline
 */
export function isGivenSelf(
  node: BuiltinNode,
  method: HostFunction<Result>,
  first: HostData,
  count: number,
): boolean {
  if (!method.isMethodOf(first.host)) return false;
  if (method.arity > 0 && count > method.arity) return true;
  return calleeNameAt(levelsAt(node, 2)[1])?.kind === "method";
}
