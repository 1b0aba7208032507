import { type CapturedVariable, Cell, Child, Children } from "perigord";
import { createSetNode } from "../../generated/factories.gen";
import { isList, type Result, type Value } from "../../runtime/values";
import type { SetNode } from "../dispatch/set";
import type { Expression } from "../expression";
import type { ListNode } from "../expressions/lists";
import { type LuaFrame, LuaNode, type Name } from "../lua-node";
import { type Completion, NORMAL, Statement } from "../statement";

/** Somewhere that a value can be stored. */
export abstract class Target extends LuaNode {
  abstract store(frame: LuaFrame, value: Value): void;

  assign(frame: LuaFrame, value: Expression): void {
    this.store(frame, value.execute(frame));
  }
}

export class LocalTarget extends Target {
  constructor(readonly slot: number) {
    super();
  }

  store(frame: LuaFrame, value: Value): void {
    frame.set(this.slot, value);
  }
}

/** The declaration of a shared variable. Each time it runs, there is a new variable. */
export class NewCellTarget extends LocalTarget {
  override store(frame: LuaFrame, value: Value): void {
    frame.set(this.slot, new Cell(value));
  }
}

export class CellTarget extends Target {
  @Child private holder: Expression;

  constructor(
    readonly variable: CapturedVariable<Value>,
    holder: Expression,
  ) {
    super();
    this.holder = holder;
  }

  store(frame: LuaFrame, value: Value): void {
    this.variable.write(this.holder.execute(frame) as unknown as Cell<Value>, value);
  }
}

/** It reads its table and its key as it stores, after the value has been evaluated. */
export class IndexTarget extends Target {
  @Child protected table: Expression;
  @Child protected key: Expression;
  @Child protected set: SetNode = createSetNode(0);

  constructor(table: Expression, key: Expression) {
    super();
    this.table = table;
    this.key = key;
  }

  store(frame: LuaFrame, value: Value): void {
    this.set.execute(this.table.execute(frame), this.key.execute(frame), value);
  }

  override nameReceiver(): Name | undefined {
    return this.table.nameValue();
  }
}

/** `table[key] = value`, evaluated from left to right. It needs no hidden slots. */
export class InOrderIndexTarget extends IndexTarget {
  override assign(frame: LuaFrame, value: Expression): void {
    this.set.execute(this.table.execute(frame), this.key.execute(frame), value.execute(frame));
  }
}

/** One target and one value. */
export class AssignmentNode extends Statement {
  @Child private target: Target;
  @Child private value: Expression;

  constructor(target: Target, value: Expression) {
    super();
    this.target = target;
    this.value = value;
  }

  execute(frame: LuaFrame): Completion {
    this.target.assign(frame, this.value);
    return NORMAL;
  }
}

/**
 * Stores the values of a result from right to left, as PUC Lua does. Those that are missing are nil.
 * @ExplodeLoop
 */
export function distribute(frame: LuaFrame, targets: readonly Target[], result: Result): void {
  const values = isList(result) ? result : [result];
  for (let index = targets.length - 1; index >= 0; index--)
    targets[index].store(frame, values[index]);
}

/** Any number of targets and values. Tables and keys are in locals or hidden slots by now. */
export class MultipleAssignmentNode extends Statement {
  @Children private readonly targets: Target[];
  @Child private values: ListNode;

  constructor(targets: Target[], values: ListNode) {
    super();
    this.targets = targets;
    this.values = values;
  }

  execute(frame: LuaFrame): Completion {
    distribute(frame, this.targets, this.values.evaluateAll(frame));
    return NORMAL;
  }
}
