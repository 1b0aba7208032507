import { BranchProfile, Child, ReadPropertyNode } from "perigord";
import { BuiltinNode } from "../../nodes/builtin";
import { MetamethodNode } from "../../nodes/dispatch/metamethod";
import { RawSetNode } from "../../nodes/dispatch/set";
import { LuaTable } from "../../runtime/table";
import { type Arguments, isTruthy, Userdata, type Value } from "../../runtime/values";

export class GetMetatableNode extends BuiltinNode {
  @Child private protection = new MetamethodNode("__metatable");

  execute(args: Arguments): Value {
    const metatable = this.lua.metatableOf(this.any(args, 1));
    return this.standIn(metatable) ?? metatable;
  }

  /** What a protected metatable shows in its place. */
  protected standIn(metatable: LuaTable | undefined): Value {
    return this.lua.unusedEvents.metatable.isValid() ? undefined : this.protection.in(metatable);
  }
}

export class SetMetatableNode extends GetMetatableNode {
  @Child private mode = new MetamethodNode("__mode");
  private readonly weakTables = new BranchProfile();

  override execute(args: Arguments): LuaTable {
    const table = this.table(args, 1);
    const metatable = args[2];
    if (!(metatable instanceof LuaTable) && (metatable !== undefined || args.length < 3)) {
      return this.badArgument(2, "nil or table expected");
    }
    if (this.standIn(table.metatable) !== undefined)
      this.fail("cannot change a protected metatable");
    this.lua.setMetatable(table, metatable);
    if (!this.lua.unusedEvents.mode.isValid() && this.mode.in(metatable) !== undefined) {
      this.weakTables.enter();
      this.lua.weakTables.add(table);
    }
    return table;
  }
}

export class RawGetNode extends BuiltinNode {
  @Child private reader = new ReadPropertyNode<Value>();

  execute(args: Arguments): Value {
    const data = this.hostData(args, 1);
    if (data !== undefined) return data.get(this.any(args, 2), this);
    return this.reader.read(this.table(args, 1), this.any(args, 2));
  }
}

export class RawSetBuiltin extends BuiltinNode {
  @Child private writer = new RawSetNode();

  execute(args: Arguments): Value {
    const data = this.hostData(args, 1);
    if (data !== undefined) data.set(this.any(args, 2), this.any(args, 3), this);
    else this.writer.write(this.table(args, 1), this.any(args, 2), this.any(args, 3));
    return args[1];
  }
}

export function rawequal(node: BuiltinNode, args: Arguments): boolean {
  return node.any(args, 1) === node.any(args, 2);
}

export class EmptyUserdata extends Userdata {}

/** An empty userdata: without a metatable, with a new one, or with that of another such. */
export function newproxy(node: BuiltinNode, args: Arguments): Userdata {
  const model = args[1];
  const proxy = new EmptyUserdata();
  if (model === true) proxy.metatable = node.lua.newTable();
  else if (model instanceof EmptyUserdata && model.metatable !== undefined)
    proxy.metatable = model.metatable;
  else if (isTruthy(model)) node.badArgument(1, "boolean or proxy expected");
  return proxy;
}
