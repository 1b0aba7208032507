import {
  Child,
  Children,
  ExplodeLoop,
  NAMED_KEYS,
  NeverInline,
  type ObjectLayout,
  type Shape,
} from "perigord";
import { LuaTable } from "../../runtime/table";
import type { Value } from "../../runtime/values";
import { RawSetNode } from "../dispatch/set";
import { Expression } from "../expression";
import { type LuaFrame, LuaNode } from "../lua-node";
import { Spreader } from "./lists";

/** One part of a table constructor. */
export abstract class FieldNode extends LuaNode {
  @Child protected value: Expression;

  constructor(value: Expression) {
    super();
    this.value = value;
  }

  abstract fill(frame: LuaFrame, table: LuaTable, list: Value[]): void;
}

/** `name = value`, in a constructor whose keys are all names. */
export class NamedFieldNode extends FieldNode {
  constructor(
    private readonly layout: ObjectLayout,
    private readonly index: number,
    value: Expression,
  ) {
    super(value);
  }

  fill(frame: LuaFrame, table: LuaTable, _list: Value[]): void {
    this.layout.initialize(table, this.index, this.value.execute(frame));
  }
}

export class KeyedFieldNode extends FieldNode {
  @Child protected key: Expression;
  @Child protected store = new RawSetNode();

  constructor(key: Expression, value: Expression) {
    super(value);
    this.key = key;
  }

  fill(frame: LuaFrame, table: LuaTable, _list: Value[]): void {
    this.store.write(table, this.key.execute(frame), this.value.execute(frame));
  }
}

/** A keyed field that wins over the first `stored` items. Any other item wins over a keyed field. */
export class OverridingFieldNode extends KeyedFieldNode {
  constructor(
    key: Expression,
    value: Expression,
    private readonly stored: number,
  ) {
    super(key, value);
  }

  override fill(frame: LuaFrame, table: LuaTable, list: Value[]): void {
    const key = this.key.execute(frame);
    const value = this.value.execute(frame);
    const isItem = typeof key === "number" && Number.isInteger(key) && key >= 1;
    if (isItem && key <= this.stored) list[key] = value;
    else this.store.write(table, key, value);
  }
}

export class ItemNode extends FieldNode {
  fill(frame: LuaFrame, _table: LuaTable, list: Value[]): void {
    list.push(this.value.execute(frame));
  }
}

/** A last item that can give any number of values. */
export class RestItemNode extends FieldNode {
  private readonly spreader = new Spreader();

  fill(frame: LuaFrame, _table: LuaTable, list: Value[]): void {
    this.spreader.append(list, this.value.evaluateAll(frame));
  }
}

/** `{ … }`. Compiled code allocates the table only if it escapes. */
export class TableNode extends Expression {
  @Children private readonly fields: FieldNode[];
  private readonly hasList: boolean;
  private readonly hasKeys: boolean;

  /** `shape` is that of the named fields' layout. */
  constructor(
    private readonly shape: Shape,
    fields: FieldNode[],
  ) {
    super();
    this.fields = fields;
    this.hasList = fields.some(
      (field) => field instanceof ItemNode || field instanceof RestItemNode,
    );
    this.hasKeys = fields.some((field) => field instanceof KeyedFieldNode);
  }

  @ExplodeLoop
  execute(frame: LuaFrame): LuaTable {
    const table = new LuaTable(this.shape);
    const list: Value[] = [undefined];
    for (let index = 0; index < this.fields.length; index++)
      this.fields[index].fill(frame, table, list);
    if (this.hasList && this.hasKeys) table.mergeList(list);
    else if (this.hasList) table.setList(list);
    return table;
  }
}

/** The implicit `arg` of a function with variable arguments. */
export class ArgTableNode extends Expression {
  constructor(readonly start: number) {
    super();
  }

  execute(frame: LuaFrame): LuaTable {
    return this.pack(frame.args.slice(this.start) as Value[]);
  }

  @NeverInline
  private pack(values: Value[]): LuaTable {
    const table = this.lua.newList(values);
    table.set("n", values.length, NAMED_KEYS);
    return table;
  }
}
