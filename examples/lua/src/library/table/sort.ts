/**
 * `table.sort`: quicksort with the median of three as its pivot. It compares the same pairs in the
 * same order as PUC Lua, because programs come to rely on how that arranges equal elements.
 *
 * Each call site has a root of its own, whose loop splits one range per iteration. So a sort gets
 * hot and is compiled like a guest function, with that site's comparator inlined.
 */
import {
  Child,
  ConditionProfile,
  DirectCallNode,
  type Frame,
  FrameLayout,
  inInterpreter,
  LoopBody,
  LoopNode,
  REPEAT,
  RootNode,
  transferToInterpreterAndInvalidate,
} from "perigord";
import { createCallValueNode, createOrderNode } from "../../generated/factories.gen";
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
import { ElementsNode } from "./elements";

export class SortBuiltin extends BuiltinNode {
  @Child private sorter: DirectCallNode<unknown> | undefined = undefined;

  execute(args: Arguments): Result {
    const list = this.table(args, 1);
    const before = args[2] === undefined ? undefined : this.function(args, 2);
    if (this.sorter === undefined) {
      transferToInterpreterAndInvalidate();
      this.sorter = this.insert(new DirectCallNode(new SortRoot(this).getCallTarget()));
    }
    const length = list.length();
    if (length > 1) this.sorter.call([list, before, [1, length]]);
    return NO_VALUES;
  }
}

/** Its arguments are the list, the comparator, and a stack with both ends of each unsorted range. */
export class SortRoot extends RootNode {
  @Child private loop: LoopNode<unknown, undefined>;

  constructor(builtin: SortBuiltin) {
    super(builtin.getContext(), "table.sort", new FrameLayout());
    this.loop = new LoopNode(new SplitNode(builtin));
  }

  execute(frame: Frame): undefined {
    return this.loop.execute(frame);
  }
}

export class SplitNode extends LoopBody<unknown, undefined> {
  @Child private elements = new ElementsNode();
  @Child private comparator: CallValueNode = createCallValueNode("plain");
  @Child private order: OrderNode = createOrderNode(false);
  private readonly hasComparator = new ConditionProfile();

  constructor(private readonly builtin: SortBuiltin) {
    super();
  }

  executeIteration(frame: Frame): undefined | typeof REPEAT {
    const list = frame.args[0] as LuaTable;
    const before = frame.args[1] as Value;
    const ranges = frame.args[2] as number[];
    const high = ranges.pop()! | 0;
    const low = ranges.pop()! | 0;
    if (inInterpreter()) frame.root.heat += high - low;
    frame.root.context.safepoints.charge(this, (high - low) >> 10);

    const middle = (low + high) >> 1;
    this.arrange(list, before, low, high);
    if (high - low > 1 && !this.arrange(list, before, low, middle))
      this.arrange(list, before, middle, high);
    if (high - low > 2) {
      const pivot = this.partition(list, before, low, middle, high);
      // The shorter side goes on top, which keeps the stack shallow.
      const isLeftShorter = pivot - low < high - pivot;
      if (isLeftShorter && pivot + 1 < high) ranges.push(pivot + 1, high);
      if (low < pivot - 1) ranges.push(low, pivot - 1);
      if (!isLeftShorter && pivot + 1 < high) ranges.push(pivot + 1, high);
    }
    return ranges.length === 0 ? undefined : REPEAT;
  }

  /** Puts two elements in order, and tells whether that took a swap. */
  private arrange(list: LuaTable, before: Value, i: number, j: number): boolean {
    const { elements } = this;
    if (!this.isBefore(before, elements.get(list, j), elements.get(list, i))) return false;
    elements.swap(list, i, j);
    return true;
  }

  /** Splits a range around the element at `middle`, and gives the place where that ends up. */
  private partition(
    list: LuaTable,
    before: Value,
    low: number,
    middle: number,
    high: number,
  ): number {
    const { elements } = this;
    const pivot = elements.get(list, middle);
    elements.swap(list, middle, high - 1);
    // Both scans meet an element that stops them, unless the order is none.
    for (let up = low, down = high - 1; ; elements.swap(list, up, down)) {
      while (this.isBefore(before, elements.get(list, (up = (up + 1) | 0)), pivot)) {
        if (up > high) this.refuseOrder();
      }
      while (this.isBefore(before, pivot, elements.get(list, (down = (down - 1) | 0)))) {
        if (down < low) this.refuseOrder();
      }
      if (down < up) {
        elements.swap(list, high - 1, up);
        return up;
      }
    }
  }

  private isBefore(before: Value, a: Value, b: Value): boolean {
    if (!this.hasComparator.profile(before !== undefined)) return this.order.execute(a, b);
    return isTruthy(first(this.comparator.execute(before, [before, a, b])));
  }

  private refuseOrder(): never {
    return this.builtin.fail("invalid order function for sorting");
  }
}
