import { Child, NO_POSITION, ReadPropertyNode, TraversalNode } from "perigord";
import { HostReadNode } from "../../interop/host-read";
import { BuiltinNode } from "../../nodes/builtin";
import { runtimeError } from "../../runtime/errors";
import type { LuaTable } from "../../runtime/table";
import { type Arguments, NO_VALUES, type Result, type Value } from "../../runtime/values";

/** As in PUC Lua. */
const MAX_RESULTS = 7997;

export class NextNode extends BuiltinNode {
  @Child private traversal = new TraversalNode<Value>();

  execute(args: Arguments): Result {
    const data = this.hostData(args, 1);
    if (data !== undefined) return data.next(args[2], this);
    const table = this.table(args, 1);
    const key = args[2];
    const previous = key === undefined ? NO_POSITION : this.traversal.positionOf(table, key);
    if (previous === NO_POSITION && key !== undefined)
      throw runtimeError(this, "invalid key to 'next'");
    const position = this.traversal.positionAfter(table, previous);
    if (position === NO_POSITION) return undefined;
    return [
      this.traversal.keyAt(table, position) as Value,
      this.traversal.valueAt(table, position),
    ];
  }
}

export function pairs(node: BuiltinNode, args: Arguments): Result {
  return [node.lua.next, node.indexable(args, 1), undefined];
}

export function ipairs(node: BuiltinNode, args: Arguments): Result {
  return [node.lua.ipairsStep, node.indexable(args, 1), 0];
}

export class IpairsStepNode extends BuiltinNode {
  @Child private reader = new ReadPropertyNode<Value>();
  @Child private hostReader = new HostReadNode(false);

  execute(args: Arguments): Result {
    const index = this.integer(args, 2) + 1;
    const data = this.hostData(args, 1);
    const value = data
      ? this.hostReader.read(data, index)
      : this.reader.read(this.table(args, 1), index);
    return value === undefined ? NO_VALUES : [index, value];
  }
}

export function select(node: BuiltinNode, args: Arguments): Result {
  const selector = args[1];
  const count = args.length - 2;
  if (typeof selector === "string" && selector.startsWith("#")) return count;
  const index = node.integer(args, 1);
  const start = index < 0 ? count + 1 + index : index;
  return start < 1 ? node.badArgument(1, "index out of range") : args.slice(start + 1);
}

export function unpack(node: BuiltinNode, args: Arguments): Result {
  const list = node.indexable(args, 1);
  const start = node.optionalInteger(args, 2, 1);
  const end = args[3] === undefined ? list.length() : node.integer(args, 3);
  if (end - start >= MAX_RESULTS) node.fail("too many results to unpack");
  const table = node.hostData(args, 1)?.copy(start, end, false, node) ?? (list as LuaTable);
  return elementsOf(table, start, end);
}

/** @Leaf */
export function elementsOf(table: LuaTable, start: number, end: number): Value[] {
  const values: Value[] = [];
  for (let offset = 0; offset <= end - start; offset++) values.push(table.get(start + offset));
  return values;
}
