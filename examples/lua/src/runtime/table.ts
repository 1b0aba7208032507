import { DynamicObject, NeverInline } from "perigord";
import type { Value } from "./values";

/** The framework's object does the storing. Lua adds a metatable, and its idea of length. */
export class LuaTable extends DynamicObject<Value> {
  metatable: LuaTable | undefined = undefined;
  /** The length as last found. Stores leave it alone, so it is only where a search starts. */
  private border = 0;

  /** A border: the index before a nil, where the value is not nil. Lists seldom need the search. */
  length(): number {
    const { values, border } = this;
    if (this.dictionary === undefined) {
      if (values[border + 1] === undefined) {
        if (values[border] !== undefined) return border;
      } else if (values.length === border + 2) {
        return (this.border = border + 1);
      }
    }
    return this.findBorder() | 0;
  }

  /** Takes over the list part of a constructor. Index 0 of the array is unused. */
  setList(list: Value[]): void {
    if (this.values.length === 0 && this.dictionary === undefined && this.numbers === undefined)
      this.values = list;
    else this.copyList(list);
    this.border = list.length - 1;
  }

  @NeverInline
  private copyList(list: Value[]): void {
    for (let index = 1; index < list.length; index++) this.set(index, list[index]);
  }

  @NeverInline
  private findBorder(): number {
    let { border } = this;
    while (border > 0 && this.get(border) === undefined) border--;
    while (this.get(border + 1) !== undefined) border++;
    return (this.border = border);
  }
}
