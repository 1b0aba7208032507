import type { IrOperand } from "perigord/ir";
import { type Builder, Label } from "../code/builder";

/** Where a `break` or a `continue` may go. The name `undefined` stands for one without a label. */
export interface Destination {
  readonly keyword: "break" | "continue";
  readonly names: readonly (string | undefined)[];
  readonly label: Label;
}

interface Cleanup {
  readonly emit: () => void;
  /** The handler outside the protected code, which also takes the cleanup's own exceptions. */
  readonly handler: Label | undefined;
}

/** The ways out of the statements being lowered. Each gets its own copy of the `finally` blocks. */
export class Exits {
  private stack: (Destination | Cleanup)[] = [];

  constructor(private readonly code: Builder) {}

  withDestination(destination: Destination, body: () => void): void {
    this.stack.push(destination);
    body();
    this.stack.pop();
  }

  /** Like `withHandler`, and runs `cleanup` on each `break`, `continue` and `return` out of it. */
  withCleanup(
    body: () => void,
    cleanup: () => void,
    recover: (exception: IrOperand) => void,
  ): void {
    const { handler } = this.code;
    this.withHandler(() => {
      this.stack.push({ emit: cleanup, handler });
      body();
      this.stack.pop();
    }, recover);
  }

  /** `body` in a `try`, with `recover` as its `catch`. */
  withHandler(body: () => void, recover: (exception: IrOperand) => void): void {
    const { code } = this;
    const outer = code.handler;
    const handler = (code.handler = new Label());
    const done = new Label();
    body();
    code.handler = outer;
    code.jump(done);
    code.bind(handler);
    recover(code.compute("catch"));
    code.bind(done);
  }

  get hasCleanups(): boolean {
    return this.stack.some((entry) => "emit" in entry);
  }

  /** Tells whether there is such a destination. */
  jump(keyword: Destination["keyword"], name: string | undefined): boolean {
    const index = this.stack.findLastIndex(
      (entry) => "keyword" in entry && entry.keyword === keyword && entry.names.includes(name),
    );
    if (index < 0) return false;
    this.cleanUpTo(index);
    this.code.jump((this.stack[index] as Destination).label);
    return true;
  }

  return(value: IrOperand): void {
    this.cleanUpTo(0);
    this.code.perform("return", value);
  }

  private cleanUpTo(depth: number): void {
    const { stack, code } = this;
    const { handler } = code;
    for (let index = stack.length - 1; index >= depth; index--) {
      const entry = stack[index];
      if (!("emit" in entry)) continue;
      this.stack = stack.slice(0, index);
      code.handler = entry.handler;
      entry.emit();
    }
    this.stack = stack;
    code.handler = handler;
  }
}
