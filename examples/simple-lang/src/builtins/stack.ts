/**
 * Builtins that look at their callers. The framework gives them the same frames whether a caller
 * is interpreted, compiled or inlined.
 */
import { type Frame, NeverInline } from "perigord";
import { Expression } from "../nodes/expression";
import { FunctionRoot } from "../nodes/roots";
import { show } from "../runtime/reflection";
import type { Value } from "../runtime/values";

export class StacktraceBuiltin extends Expression {
  execute(): string {
    return this.describeStack();
  }

  @NeverInline
  private describeStack(): string {
    const frames = this.getContext().stack.frames<Value>();
    return frames
      .filter((frame) => frame.root instanceof FunctionRoot)
      .map(describeFrame)
      .join("\n");
  }
}

export class HelloEqualsWorldBuiltin extends Expression {
  execute(): string {
    this.setCallersLocal("hello", "world");
    return "world";
  }

  @NeverInline
  private setCallersLocal(name: string, value: Value): void {
    const [, caller] = this.getContext().stack.frames<Value>(2);
    const slot = caller.root.layout.names.indexOf(name);
    if (slot >= 0) caller.set(slot, value);
  }
}

/** @NeverInline */
export function describeFrame(frame: Frame<Value>): string {
  let line = `Frame: root ${frame.root.name}`;
  for (const [slot, name] of frame.root.layout.names.entries()) {
    const value = frame.get(slot);
    if (name !== undefined && value !== undefined) line += `, ${name}=${show(value)}`;
  }
  return line;
}
