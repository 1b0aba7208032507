import {
  Child,
  Children,
  ConditionProfile,
  ExplodeLoop,
  filledArray,
  LengthProfile,
} from "perigord";
import { isList, type Result, type Value } from "../../runtime/values";
import type { Expression } from "../expression";
import { type LuaFrame, LuaNode } from "../lua-node";

/** Appends all the values of a result to an array, which stays virtual if their number is steady. */
export class Spreader {
  private readonly lists = new ConditionProfile();
  private readonly lengths = new LengthProfile();

  append(values: Value[], result: Result): void {
    if (this.lists.profile(isList(result))) this.lengths.append(values, result as readonly Value[]);
    else values.push(result as Value);
  }
}

/** Expressions with commas between them. Compiled code does without the array of their values. */
export class ListNode extends LuaNode {
  @Children private readonly singles: Expression[];
  /** A last expression that can give any number of values. */
  @Child private rest: Expression | undefined;
  private readonly spreader: Spreader | undefined;

  constructor(singles: Expression[], rest: Expression | undefined) {
    super();
    this.singles = singles;
    this.rest = rest;
    this.spreader = rest && new Spreader();
  }

  /** The values, after `room` places that the caller fills. */
  @ExplodeLoop
  evaluate(frame: LuaFrame, room: number): Value[] {
    const { singles, rest } = this;
    const values = filledArray<Value>(room + singles.length, undefined);
    for (let index = 0; index < singles.length; index++)
      values[room + index] = singles[index].execute(frame);
    if (rest !== undefined) this.spreader!.append(values, rest.evaluateAll(frame));
    return values;
  }

  /** The values, as a function would return them. */
  evaluateAll(frame: LuaFrame): Result {
    const { singles, rest } = this;
    if (rest === undefined)
      return singles.length === 1 ? singles[0].execute(frame) : this.evaluate(frame, 0);
    return singles.length === 0 ? rest.evaluateAll(frame) : this.evaluate(frame, 0);
  }
}
