import { BranchProfile, Child, NeverInline } from "perigord";
import { createCallValueNode } from "../generated/factories.gen";
import { HostData } from "../interop/host-data";
import { LuaError } from "../runtime/errors";
import { type BuiltinBody, type BuiltinDefinition, LuaFunction } from "../runtime/functions";
import { calleeNameAt, levelsAt, positionOf } from "../runtime/stack";
import { LuaTable } from "../runtime/table";
import {
  type Arguments,
  numberToText,
  type Result,
  toNumber,
  typeName,
  type Value,
} from "../runtime/values";
import type { CallValueNode } from "./dispatch/call-value";
import { LuaNode } from "./lua-node";

/**
 * A builtin at one call site. Its caches and profiles are that site's own, and the compiler always
 * inlines it. The methods that check arguments take Lua's numbers for them, from 1.
 */
export abstract class BuiltinNode extends LuaNode {
  override readonly isBuiltin: boolean = true;
  @Child protected callback: CallValueNode = createCallValueNode("plain");
  /** An argument has needed converting, or has been wrong. */
  private readonly oddArguments = new BranchProfile();

  abstract execute(args: Arguments): Result;

  /** Calls back into Lua. */
  call(callee: Value, ...args: Value[]): Result {
    return this.callback.execute(callee, [callee, ...args]);
  }

  number(args: Arguments, n: number): number {
    const value = args[n];
    if (typeof value === "number") return value;
    this.oddArguments.enter();
    return +(toNumber(value) ?? this.wrongType(args, n, "number"));
  }

  integer(args: Arguments, n: number): number {
    const number = this.number(args, n);
    if ((number | 0) === number) return number | 0;
    this.oddArguments.enter();
    return Math.trunc(number) || 0;
  }

  string(args: Arguments, n: number): string {
    const value = args[n];
    if (typeof value === "string") return value;
    this.oddArguments.enter();
    return typeof value === "number" ? numberToText(value) : this.wrongType(args, n, "string");
  }

  table(args: Arguments, n: number): LuaTable {
    const value = args[n];
    return value instanceof LuaTable ? value : this.wrongType(args, n, "table");
  }

  /** The argument if it is an embedder's data. Without any such, compiled code does not look. */
  hostData(args: Arguments, n: number): HostData | undefined {
    const value = args[n];
    return !this.lua.hasNoHostData.isValid() && value instanceof HostData ? value : undefined;
  }

  /** A table, or an embedder's data. */
  indexable(args: Arguments, n: number): LuaTable | HostData {
    return this.hostData(args, n) ?? this.table(args, n);
  }

  function(args: Arguments, n: number): LuaFunction {
    const value = args[n];
    return value instanceof LuaFunction ? value : this.wrongType(args, n, "function");
  }

  any(args: Arguments, n: number): Value {
    return n < args.length ? args[n] : this.badArgument(n, "value expected");
  }

  optionalNumber(args: Arguments, n: number, fallback: number): number {
    return args[n] === undefined ? fallback : this.number(args, n);
  }

  optionalInteger(args: Arguments, n: number, fallback: number): number {
    return args[n] === undefined ? fallback : this.integer(args, n);
  }

  optionalString(args: Arguments, n: number, fallback: string): string {
    return args[n] === undefined ? fallback : this.string(args, n);
  }

  /** Raises an error, with the position of the call. */
  fail(message: string): never {
    this.oddArguments.enter();
    throw this.errorAtLevel(1, message);
  }

  badArgument(n: number, problem: string): never {
    this.oddArguments.enter();
    throw this.argumentError(n, problem);
  }

  wrongType(args: Arguments, n: number, expected: string): never {
    this.oddArguments.enter();
    const actual = n < args.length ? typeName(args[n]) : "no value";
    throw this.argumentError(n, `${expected} expected, got ${actual}`);
  }

  @NeverInline
  errorAtLevel(level: number, message: string): LuaError {
    return new LuaError(positionOf(levelsAt(this, level + 1)[level]) + message, this);
  }

  @NeverInline
  private argumentError(n: number, problem: string): LuaError {
    const name = calleeNameAt(levelsAt(this, 2)[1]);
    const place = name?.kind === "method" ? n - 1 : n;
    const subject =
      place === 0
        ? `calling '${name!.text}' on bad self`
        : `bad argument #${place} to '${name?.text ?? "?"}'`;
    return this.errorAtLevel(1, `${subject} (${problem})`);
  }
}

/** The node of a builtin that is a plain function. */
export class PlainBuiltinNode extends BuiltinNode {
  constructor(private readonly body: BuiltinBody) {
    super();
  }

  execute(args: Arguments): Result {
    // Called as a method, a body named `execute` would look like a node that cannot be inlined.
    const { body } = this;
    return body(this, args);
  }
}

export function newBuiltinNode(definition: BuiltinDefinition): BuiltinNode {
  const isClass = definition.prototype instanceof BuiltinNode;
  return isClass
    ? new (definition as new () => BuiltinNode)()
    : new PlainBuiltinNode(definition as BuiltinBody);
}
