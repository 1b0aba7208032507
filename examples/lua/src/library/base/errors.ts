import {
  type Activation,
  Child,
  type GuestException,
  NeverInline,
  Suspendable,
  transferToInterpreter,
} from "perigord";
import { createCallValueNode } from "../../generated/factories.gen";
import { BuiltinNode } from "../../nodes/builtin";
import type { CallValueNode } from "../../nodes/dispatch/call-value";
import { Spreader } from "../../nodes/expressions/lists";
import { LuaNode } from "../../nodes/lua-node";
import { LuaError, valueOfError } from "../../runtime/errors";
import { LuaFunction } from "../../runtime/functions";
import { runningThread } from "../../runtime/stack";
import {
  type Arguments,
  first,
  isTruthy,
  numberToText,
  type Result,
  type Value,
} from "../../runtime/values";

export function assert(node: BuiltinNode, args: Arguments): Result {
  if (!isTruthy(node.any(args, 1))) node.fail(node.optionalString(args, 2, "assertion failed!"));
  return args.length === 2 ? args[1] : args.slice(1);
}

/** Compiled code does not exit here. If the `pcall` is inlined with it, the throw is a jump. */
export function error(node: BuiltinNode, args: Arguments): never {
  const value = args[1];
  const level = node.optionalInteger(args, 2, 1);
  if (level > 0 && typeof value === "string") throw node.errorAtLevel(level, value);
  if (level > 0 && typeof value === "number") throw node.errorAtLevel(level, numberToText(value));
  throw new LuaError(value, node);
}

/** As in PUC Lua. A runaway recursion that catches at each of a million levels would take minutes. */
const MAX_PROTECTED_CALLS = 200;

export class PcallNode extends BuiltinNode {
  private readonly spreader = new Spreader();

  execute(args: Arguments): Result {
    return this.protect(this.any(args, 1), args.slice(1), undefined);
  }

  protected protect(callee: Value, args: Arguments, handler: Value): Result {
    const { lua } = this;
    const outer = lua.protectedCalls;
    let result: Result;
    try {
      lua.protectedCalls = outer + 1;
      if (outer >= MAX_PROTECTED_CALLS) {
        transferToInterpreter();
        throw new LuaError("C stack overflow", this);
      }
      result = this.callback.execute(callee, args);
    } catch (error) {
      lua.protectedCalls = outer;
      return [false, this.recover(error, handler)];
    }
    lua.protectedCalls = outer;
    const values: Value[] = [true];
    this.spreader.append(values, result);
    return values;
  }

  @NeverInline
  protected recover(error: unknown, _handler: Value): Value {
    return valueOfError(caught(this, error));
  }
}

export class XpcallNode extends PcallNode {
  @Child private handler = new HandlerNode();

  override execute(args: Arguments): Result {
    return this.protect(args[1], [args[1]], this.any(args, 2));
  }

  @Suspendable
  protected override recover(error: unknown, handler: Value): Value {
    return this.handler.handle(handler, caught(this, error));
  }
}

/** A handler that fails is given its own error, but not for ever. */
const MAX_HANDLER_ERRORS = 200;

/** Runs an error handler. The stack has been unwound by then, so it is shown the error's. */
export class HandlerNode extends LuaNode {
  @Child private call: CallValueNode = createCallValueNode("plain");
  override readonly unwound = new WeakMap<object, readonly Activation[] | undefined>();

  @Suspendable
  handle(handler: Value, error: GuestException): Value {
    const thread = runningThread(this);
    const outer = this.unwound.get(thread);
    for (let count = 0; handler instanceof LuaFunction && count < MAX_HANDLER_ERRORS; count++) {
      this.unwound.set(thread, error.guestStack);
      try {
        return first(this.call.execute(handler, [handler, valueOfError(error)]));
      } catch (next) {
        error = caught(this, next);
      } finally {
        this.unwound.set(thread, outer);
      }
    }
    return "error in error handling";
  }
}

/** Throws on what is not the guest's to catch, such as the stop at a limit. */
export function caught(node: LuaNode, error: unknown): GuestException {
  const exception = node.getContext().toGuestException(error);
  if (exception === undefined) throw error;
  return exception;
}
