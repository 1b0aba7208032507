import { cached, type CallKind, DirectCallNode, IndirectCallNode, Specialization } from "perigord";
import { createCallValueNode } from "../../generated/factories.gen";
import { operandError } from "../../runtime/errors";
import { Builtin, Closure, LuaFunction } from "../../runtime/functions";
import type { Arguments, Result, Value } from "../../runtime/values";
import { newBuiltinNode } from "../builtin";
import { LuaNode } from "../lua-node";
import { closuresOf } from "../roots";
import { MetamethodNode } from "./metamethod";

export function isSoleClosure(callee: Value): boolean {
  return callee instanceof Closure && closuresOf(callee).instances.get() === callee;
}

/** The inline cache of a call site. `args` starts with the callee. */
export abstract class CallValueNode extends LuaNode {
  constructor(readonly kind: CallKind) {
    super();
  }

  abstract execute(callee: Value, args: Arguments): Result;

  /** Chosen for functions that have only one closure, where comparing that is test enough. */
  @Specialization({
    guards: [
      (callee, _args, known) => callee === known,
      (_callee, _args, known) => isSoleClosure(known),
    ],
    limit: 4,
  })
  knownClosure(
    callee: Value,
    args: Arguments,
    known: NonNullable<Value> = cached(callee ?? false),
    call = cached(new DirectCallNode((known as Closure).target, this.kind)),
  ): Result {
    return call.call(args) as Result;
  }

  /** Chosen for any closures of a few definitions. Their code can still be inlined. */
  @Specialization({
    guards: [(callee, _args, target) => callee.target === target],
    replaces: ["knownClosure"],
    limit: 4,
  })
  knownDefinition(
    callee: Closure,
    args: Arguments,
    target = cached(callee.target),
    call = cached(new DirectCallNode(target, this.kind)),
  ): Result {
    return call.call(args) as Result;
  }

  /** Chosen when those are too many. */
  @Specialization({ replaces: ["knownDefinition"] })
  anyClosure(
    callee: Closure,
    args: Arguments,
    call = cached(new IndirectCallNode(this.kind)),
  ): Result {
    return call.call(callee.target, args) as Result;
  }

  /** Chosen for a few builtins, each of which gets a node here. */
  @Specialization({ guards: [(callee, _args, definition) => callee.definition === definition] })
  knownBuiltin(
    callee: Builtin,
    args: Arguments,
    definition = cached(callee.definition),
    node = cached(newBuiltinNode(definition)),
  ): Result {
    return node.execute(args);
  }

  /** Chosen when those are too many. */
  @Specialization({ replaces: ["knownBuiltin"] })
  anyBuiltin(callee: Builtin, args: Arguments, call = cached(new IndirectCallNode())): Result {
    return call.call(this.lua.targetOf(callee), args) as Result;
  }

  /** Chosen for other values. Their `__call` gets them as its first argument. */
  @Specialization({ guards: [(callee) => !(callee instanceof LuaFunction)] })
  callable(
    callee: Value,
    args: Arguments,
    event = cached(new MetamethodNode("__call")),
    next: CallValueNode = cached(createCallValueNode(this.kind)),
  ): Result {
    const handler = event.of(callee);
    if (handler instanceof LuaFunction) return next.execute(handler, [handler, ...args]);
    throw operandError(this, "call", callee, this.owner?.nameCallee());
  }
}
