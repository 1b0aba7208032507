/** Builtins that reach outside the program. */
import {
  asInt,
  type int,
  type Integer,
  NeverInline,
  ProgramExit,
  Specialization,
  transferToInterpreter,
} from "perigord";
import { Expression, Unary } from "../nodes/expression";
import { show } from "../runtime/reflection";
import type { Value } from "../runtime/values";

const NANOSECONDS_PER_MILLISECOND = 1e6;

export abstract class PrintlnBuiltin extends Unary {
  /** Compiling the host's I/O would gain nothing, so compiled code calls this method as it is. */
  @Specialization
  @NeverInline
  print(value: Value): Value {
    this.getContext().io.write(`${show(value)}\n`);
    return value;
  }
}

/** With no operand there is nothing to specialize on, so this is a plain node. */
export class ReadlnBuiltin extends Expression {
  execute(): string {
    return this.readLine();
  }

  /** `execute` is given the frame, which a residual call would force into existence. This is not. */
  @NeverInline
  private readLine(): string {
    return this.getContext().io.readLine() ?? "";
  }
}

export class NanoTimeBuiltin extends Expression {
  execute(): int {
    return this.now();
  }

  @NeverInline
  private now(): int {
    return asInt(Math.round(performance.now() * NANOSECONDS_PER_MILLISECOND));
  }
}

export abstract class ExitBuiltin extends Unary {
  @Specialization
  exit(status: Integer): never {
    transferToInterpreter();
    throw new ProgramExit(Number(status));
  }
}
