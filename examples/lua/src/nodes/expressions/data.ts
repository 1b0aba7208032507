/**
 * Large constructors that hold nothing but constants, as data files do. A node for each field would
 * take several times the memory of the table, so one node builds it straight from the syntax.
 */
import { NAMED_KEYS, NeverInline } from "perigord";
import type { LuaTable } from "../../runtime/table";
import type { Value } from "../../runtime/values";
import { type Constant, isName, type TableConstructor } from "../../syntax/tree";
import { Expression } from "../expression";

/** A smaller table is left to nodes, which compiled code may see through. */
const MIN_FIELDS = 100;

export class DataNode extends Expression {
  constructor(private readonly data: TableConstructor) {
    super();
  }

  execute(): LuaTable {
    return this.build(this.data);
  }

  @NeverInline
  private build({ fields }: TableConstructor): LuaTable {
    const table = this.lua.newTable();
    const list: Value[] = [undefined];
    for (const { key, value } of fields) {
      const content = value.kind === "table" ? this.build(value) : (value as Constant).value;
      if (key === undefined) list.push(content);
      else table.set((key as Constant).value, content, NAMED_KEYS);
    }
    if (list.length > 1) table.setList(list.slice());
    return table;
  }
}

export function isLargeData(table: TableConstructor): boolean {
  return countConstants(table) >= MIN_FIELDS;
}

/** Gives `NaN` unless all is constant, with no key that is an error or that an item could replace. */
function countConstants({ fields }: TableConstructor): number {
  const hasItems = fields.some(({ key }) => key === undefined);
  let count = fields.length;
  for (const { key, value } of fields) {
    const isNumber = key?.kind === "constant" && typeof key.value === "number";
    if (key !== undefined && !isName(key) && (hasItems || !isNumber)) return NaN;
    if (value.kind !== "constant") count += value.kind === "table" ? countConstants(value) : NaN;
    if (Number.isNaN(count)) break;
  }
  return count;
}
