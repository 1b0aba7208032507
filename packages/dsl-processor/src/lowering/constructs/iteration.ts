/** Loops over arrays, which the compiler can unroll, and over other iterables, which it cannot. */
import type { CursorMember, IrOperand } from "perigord/ir";
import { type Builder, Label } from "../code/builder";
import type { Context } from "./context";

/** `next` goes on to the next iteration, and `end` leaves the loop. */
export type IndexBody = (index: IrOperand, next: Label, end: Label) => void;

/** From `start` up to `limit()`, which is evaluated in each iteration. */
export function countUp(
  code: Builder,
  start: number,
  limit: () => IrOperand,
  body: IndexBody,
): void {
  const index = code.variable(code.constant(start));
  count(code, index, "+", () => code.operator("<", "boolean", index, limit()), body);
}

/** From `length - 1` down to 0. */
export function countDown(code: Builder, length: IrOperand, body: IndexBody): void {
  const index = code.operator("-", "number", length, code.constant(1));
  count(code, index, "-", () => code.operator(">=", "boolean", index, code.constant(0)), body);
}

function count(
  code: Builder,
  index: number,
  step: "+" | "-",
  test: () => IrOperand,
  body: IndexBody,
): void {
  code.loop(true, (header, end) => {
    const next = new Label();
    code.jumpUnless(test(), end, true);
    body(index, next, end);
    code.bind(next);
    code.assign(index, code.operator(step, "number", index, code.constant(1)));
    code.jump(header);
  });
}

export function append(code: Builder, array: IrOperand, value: IrOperand): void {
  code.perform("set", array, code.get(array, "length"), value);
}

/** Appends the elements of an array from `start` on. Holes become `undefined`. */
export function appendAll(
  code: Builder,
  target: IrOperand,
  source: IrOperand,
  start: number,
): void {
  const limit = (): IrOperand => code.get(source, "length");
  countUp(code, start, limit, (index) => append(code, target, code.compute("get", source, index)));
}

/** The lowered side of the IR's support class of the same name. */
export class Cursor {
  private readonly operand: IrOperand;

  constructor(
    private readonly cx: Context,
    iterable: IrOperand,
  ) {
    this.operand = cx.code.callSupport("iterate", iterable);
  }

  call(method: CursorMember, ...args: IrOperand[]): IrOperand {
    return this.cx.code.callMethod(this.operand, method, ...args);
  }

  value(): IrOperand {
    return this.cx.code.get(this.operand, "value" satisfies CursorMember);
  }

  /** Closes the iterator if `body` throws, or is left by a jump or a `return`. */
  guard(body: () => void): void {
    const { code, exits } = this.cx;
    exits.withCleanup(
      body,
      () => this.call("close"),
      (error) => code.perform("throw", this.call("abandon", error)),
    );
  }
}
