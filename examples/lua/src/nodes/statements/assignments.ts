import { type CapturedVariable, Cell, Child, Children, type NamedProperty } from "perigord";
import { NORMAL } from "perigord/nodes";
import { createSetNode } from "../../generated/factories.gen";
import { isList, type Result, type Value } from "../../runtime/values";
import type { SetNode } from "../dispatch/set";
import type { Expression } from "../expression";
import type { ListNode } from "../expressions/lists";
import { type LuaFrame, LuaNode, type Name } from "../lua-node";
import type { Completion } from "../statement";

/** Somewhere that a value can be stored. */
export abstract class Target extends LuaNode {
  abstract store(frame: LuaFrame, value: Value): void;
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
export class NewCellTarget extends Target {
  constructor(readonly slot: number) {
    super();
  }

  store(frame: LuaFrame, value: Value): void {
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
  @Child private table: Expression;
  @Child private key: Expression;
  @Child private set: SetNode = createSetNode(0);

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

/** `local x = value`, or `x = value`, where no closure shares the variable. */
export class LocalAssignmentNode extends LuaNode {
  @Child private value: Expression;

  constructor(
    private readonly slot: number,
    value: Expression,
  ) {
    super();
    this.value = value;
  }

  execute(frame: LuaFrame): Completion {
    frame.set(this.slot, this.value.execute(frame));
    return NORMAL;
  }
}

/** `table[key] = value`, evaluated from left to right. It needs no hidden slots. */
export class IndexAssignmentNode extends LuaNode {
  @Child private table: Expression;
  @Child private key: Expression;
  @Child private value: Expression;
  @Child private set: SetNode = createSetNode(0);

  constructor(table: Expression, key: Expression, value: Expression) {
    super();
    this.table = table;
    this.key = key;
    this.value = value;
  }

  execute(frame: LuaFrame): Completion {
    this.set.execute(this.table.execute(frame), this.key.execute(frame), this.value.execute(frame));
    return NORMAL;
  }

  override nameReceiver(): Name | undefined {
    return this.table.nameValue();
  }
}

/** `table.name = value`, evaluated from left to right. */
export class MemberAssignmentNode extends LuaNode {
  @Child private table: Expression;
  @Child private value: Expression;
  @Child private set: SetNode = createSetNode(0);

  constructor(
    table: Expression,
    private readonly property: NamedProperty<Value>,
    value: Expression,
  ) {
    super();
    this.table = table;
    this.value = value;
  }

  execute(frame: LuaFrame): Completion {
    this.write(this.table.execute(frame), this.value.execute(frame));
    return NORMAL;
  }

  /** A key that has a value needs no handler. */
  private write(table: Value, value: Value): void {
    if (!this.property.replace(table, value)) this.set.execute(table, this.property.key, value);
  }

  override nameReceiver(): Name | undefined {
    return this.table.nameValue();
  }
}

/** Any other assignment of one value. */
export class AssignmentNode extends LuaNode {
  @Child private target: Target;
  @Child private value: Expression;

  constructor(target: Target, value: Expression) {
    super();
    this.target = target;
    this.value = value;
  }

  execute(frame: LuaFrame): Completion {
    this.target.store(frame, this.value.execute(frame));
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
export class MultipleAssignmentNode extends LuaNode {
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
