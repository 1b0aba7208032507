/**
 * `table.sort`. Each call site has a root of its own, whose loop makes one comparison per iteration.
 * So a sort gets hot and is compiled like a guest function, with that site's comparator inlined.
 */
import {
  type CallTarget,
  Child,
  ConditionProfile,
  type Context,
  type Frame,
  LoopBody,
  LoopNode,
  REPEAT,
  RootNode,
  Suspendable,
} from "perigord";
import { createCallValueNode, createOrderNode } from "../../generated/factories.gen";
import type { HostData } from "../../interop/host-data";
import { BuiltinNode } from "../../nodes/builtin";
import type { CallValueNode } from "../../nodes/dispatch/call-value";
import type { OrderNode } from "../../nodes/dispatch/order";
import type { LuaTable } from "../../runtime/table";
import {
  type Arguments,
  first,
  isTruthy,
  NO_VALUES,
  type Result,
  type Value,
} from "../../runtime/values";
import { readElements, writeElements } from "./elements";
import { sortHostList } from "./host-lists";
import { Quicksort } from "./quicksort";

export class SortBuiltin extends BuiltinNode {
  private target: CallTarget | undefined = undefined;

  execute(args: Arguments): Result {
    const data = this.hostData(args, 1);
    if (data === undefined) {
      const list = this.table(args, 1);
      this.sort(list, list.length(), this.comparator(args));
    } else {
      this.sortHostData(data, this.comparator(args));
    }
    return NO_VALUES;
  }

  private comparator(args: Arguments): Value {
    return args[2] === undefined ? undefined : this.function(args, 2);
  }

  @Suspendable
  private sortHostData(data: HostData, before: Value): void {
    sortHostList(this, data, (copy, length) => this.sort(copy, length, before));
  }

  /** Works on a copy, which is put back also if the comparator fails. */
  @Suspendable
  private sort(list: LuaTable, length: number, before: Value): void {
    if (length < 2) return;
    const context = this.getContext();
    // No limit could interrupt the host's sort.
    const mayUseHost = before === undefined && !context.safepoints.isLimited;
    const sorted = mayUseHost ? sortedByHost(readElements(this, list, 1, length)) : undefined;
    if (sorted !== undefined) return writeElements(list, 1, sorted);

    const sort = new Quicksort(readElements(this, list, 0, length + 1), length);
    try {
      (this.target ??= new SortRoot(context).getCallTarget()).call([sort, before], this);
    } finally {
      writeElements(list, 0, sort.items);
    }
    if (sort.isOrderInvalid) this.fail("invalid order function for sorting");
  }
}

/**
 * Equal strings or numbers cannot be told apart, so for those any algorithm will do.
 * @NeverInline
 */
export function sortedByHost(items: Value[]): ArrayLike<Value> | undefined {
  if (items.every((item) => typeof item === "string")) return items.sort();
  return items.every(isOrdinaryNumber) ? new Float64Array(items).sort() : undefined;
}

function isOrdinaryNumber(item: Value): item is number {
  return typeof item === "number" && !Number.isNaN(item) && !Object.is(item, -0);
}

/** Its arguments are a `Quicksort` and the comparator, if there is one. */
export class SortRoot extends RootNode {
  @Child private loop = new LoopNode(new ComparisonStep());

  constructor(context: Context) {
    super(context, "table.sort");
  }

  execute(frame: Frame): undefined {
    return this.loop.execute(frame);
  }
}

export class ComparisonStep extends LoopBody<unknown, undefined> {
  @Child private comparator: CallValueNode = createCallValueNode("plain");
  @Child private order: OrderNode = createOrderNode(false);
  private readonly hasComparator = new ConditionProfile();

  executeIteration(frame: Frame): undefined | typeof REPEAT {
    const sort = frame.args[0] as Quicksort;
    const before = frame.args[1] as Value;
    const left = sort.items[sort.left];
    const right = sort.items[sort.right];
    const isBefore = this.hasComparator.profile(before !== undefined)
      ? isTruthy(first(this.comparator.execute(before, [before, left, right])))
      : this.order.execute(left, right);
    return sort.advance(isBefore) ? REPEAT : undefined;
  }
}
