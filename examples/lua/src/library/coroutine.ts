/** The `coroutine` library, on the framework's continuations. */
import { Continuation, type Node } from "perigord";
import type { LuaLanguage } from "../language";
import { BuiltinNode } from "../nodes/builtin";
import { Spreader } from "../nodes/expressions/lists";
import { Coroutine, CoroutineCall } from "../runtime/coroutine";
import { LuaError, valueOfError } from "../runtime/errors";
import { Builtin, Closure } from "../runtime/functions";
import type { LuaTable } from "../runtime/table";
import { type Arguments, isList, NO_VALUES, type Result, type Value } from "../runtime/values";
import { caught } from "./base/errors";

/** As in PUC Lua. */
const MAX_NESTING = 200;

export function openCoroutine(lua: LuaLanguage): LuaTable {
  return lua.newLibrary({ create, resume: ResumeNode, running, status, wrap, yield: yieldValues });
}

export function create(node: BuiltinNode, args: Arguments): Coroutine {
  const body = args[1];
  if (!(body instanceof Closure)) node.badArgument(1, "Lua function expected");
  return new Coroutine(body, node.lua.environment);
}

export class ResumeNode extends BuiltinNode {
  private readonly spreader = new Spreader();

  execute(args: Arguments): Result {
    const coroutine = coroutineAt(this, args, 1);
    if (!canResume(this, coroutine)) return [false, whyNotResumed(this, coroutine)];
    let result: Result;
    try {
      result = resume(this, coroutine, valuesFrom(args, 2));
    } catch (error) {
      return [false, noteFailure(this, coroutine, error)];
    }
    const values: Value[] = [true];
    this.spreader.append(values, result);
    return values;
  }
}

/** @NeverInline */
export function noteFailure(node: BuiltinNode, coroutine: Coroutine, error: unknown): Value {
  const exception = caught(node, error);
  coroutine.failedAt = exception.guestStack;
  return valueOfError(exception);
}

export function wrap(node: BuiltinNode, args: Arguments): Builtin {
  return new Builtin("wrap", resumeWrapped, create(node, args));
}

export function resumeWrapped(node: BuiltinNode, args: Arguments): Result {
  const coroutine = (args[0] as Builtin).upvalue as Coroutine;
  if (!canResume(node, coroutine)) throw node.errorAtLevel(1, whyNotResumed(node, coroutine));
  try {
    return resume(node, coroutine, valuesFrom(args, 1));
  } catch (error) {
    throw passedOn(node, coroutine, error);
  }
}

/**
 * A message gets the position of the wrapper's call too.
 * @NeverInline
 */
export function passedOn(node: BuiltinNode, coroutine: Coroutine, error: unknown): LuaError {
  const value = noteFailure(node, coroutine, error);
  const isText = typeof value === "string" || typeof value === "number";
  const passed = isText ? node.errorAtLevel(1, node.string([value], 0)) : new LuaError(value, node);
  if (error instanceof Error && "cause" in error) passed.cause = error.cause;
  return passed;
}

export function yieldValues(node: BuiltinNode, args: Arguments): Result {
  const call = runningCall(node);
  if (call !== undefined) return Continuation.suspend(call, valuesFrom(args, 1), node) as Result;
  throw node.errorAtLevel(0, "attempt to yield across metamethod/C-call boundary");
}

export function running(node: BuiltinNode): Value {
  return runningCall(node)?.coroutine;
}

export function status(node: BuiltinNode, args: Arguments): string {
  return statusOf(node, coroutineAt(node, args, 1));
}

export function coroutineAt(node: BuiltinNode, args: Arguments, n: number): Coroutine {
  const value = args[n];
  return value instanceof Coroutine ? value : node.badArgument(n, "coroutine expected");
}

/** The arguments from `start` on, as a result. One value needs no array. */
export function valuesFrom(args: Arguments, start: number): Result {
  if (args.length === start + 1) return args[start];
  return args.length === start ? NO_VALUES : args.slice(start);
}

export function resume(node: Node, coroutine: Coroutine, values: Result): Result {
  const call = coroutine.continuation ?? begin(coroutine, values);
  call.nestedIn = nestingAt(node);
  return Continuation.resume(call, values, node) as Result;
}

/** @NeverInline */
export function begin(coroutine: Coroutine, values: Result): CoroutineCall {
  const { body } = coroutine;
  const args = isList(values) ? [body, ...values] : [body, values];
  return (coroutine.continuation = new CoroutineCall(coroutine, body.target, args));
}

export function runningCall(node: Node): CoroutineCall | undefined {
  const { continuation } = node.getContext().stack;
  return continuation instanceof CoroutineCall ? continuation : undefined;
}

export function nestingAt(node: Node): number {
  return (runningCall(node)?.nestedIn ?? 0) + 1;
}

export function canResume(node: Node, { continuation }: Coroutine): boolean {
  const isSuspended = continuation === undefined || continuation.state === "suspended";
  return isSuspended && nestingAt(node) < MAX_NESTING;
}

/** @Leaf */
export function whyNotResumed(node: Node, coroutine: Coroutine): string {
  const status = statusOf(node, coroutine);
  return status === "suspended" ? "C stack overflow" : `cannot resume ${status} coroutine`;
}

/** @Leaf */
export function statusOf(node: Node, coroutine: Coroutine): string {
  const state = coroutine.continuation?.state ?? "suspended";
  if (state !== "running") return state === "done" ? "dead" : state;
  return runningCall(node)?.coroutine === coroutine ? "running" : "normal";
}
