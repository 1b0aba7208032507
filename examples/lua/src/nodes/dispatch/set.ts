/** `receiver[key] = value`, with `__newindex`. */
import { cached, ReadPropertyNode, Specialization, WritePropertyNode } from "perigord";
import {
  createCallValueNode,
  createNewIndexHandlerNode,
  createSetNode,
} from "../../generated/factories.gen";
import { operandError, runtimeError } from "../../runtime/errors";
import { LuaFunction } from "../../runtime/functions";
import { LuaTable } from "../../runtime/table";
import type { Value } from "../../runtime/values";
import { LuaNode } from "../lua-node";
import type { CallValueNode } from "./call-value";
import { MAX_HANDLERS } from "./get";
import { MetamethodNode } from "./metamethod";

/** A store that ignores metatables. */
export class RawSetNode extends WritePropertyNode<Value> {
  protected override checkKey(key: unknown): void {
    if (key === undefined) throw runtimeError(this, "table index is nil");
    if (Number.isNaN(key)) throw runtimeError(this, "table index is NaN");
  }
}

export abstract class SetNode extends LuaNode {
  constructor(readonly depth: number) {
    super();
  }

  abstract execute(receiver: Value, key: Value, value: Value): void;

  /** Chosen for as long as no table at all has a `__newindex`, as in most programs. */
  @Specialization({ assumptions: ["_noHandlers"] })
  raw(
    table: LuaTable,
    key: Value,
    value: Value,
    _noHandlers = cached(this.lua.unusedEvents.newIndex),
    own = cached(new RawSetNode()),
  ): void {
    own.write(table, key, value);
  }

  @Specialization
  table(
    table: LuaTable,
    key: Value,
    value: Value,
    own = cached(new RawSetNode()),
    present = cached(new ReadPropertyNode<Value>()),
    event = cached(new MetamethodNode("__newindex")),
    next: NewIndexHandlerNode = cached(createNewIndexHandlerNode(this.depth + 1)),
  ): void {
    const { metatable } = table;
    const isAbsent = metatable !== undefined && present.read(table, key) === undefined;
    const handler = isAbsent ? event.in(metatable) : undefined;
    // A bad key is an error even where a handler would take it.
    if (handler === undefined || key === undefined || Number.isNaN(key))
      own.write(table, key, value);
    else next.execute(handler, table, key, value);
  }

  @Specialization({ guards: [(receiver) => !(receiver instanceof LuaTable)] })
  other(
    receiver: Value,
    key: Value,
    value: Value,
    event = cached(new MetamethodNode("__newindex")),
    next: NewIndexHandlerNode = cached(createNewIndexHandlerNode(this.depth + 1)),
  ): void {
    const handler = event.of(receiver);
    if (handler === undefined)
      throw operandError(this, "index", receiver, this.owner?.nameReceiver());
    next.execute(handler, receiver, key, value);
  }
}

export abstract class NewIndexHandlerNode extends LuaNode {
  constructor(readonly depth: number) {
    super();
  }

  abstract execute(handler: Value, receiver: Value, key: Value, value: Value): void;

  @Specialization
  function(
    handler: LuaFunction,
    receiver: Value,
    key: Value,
    value: Value,
    call: CallValueNode = cached(createCallValueNode("plain")),
  ): void {
    call.execute(handler, [handler, receiver, key, value]);
  }

  @Specialization({ guards: [(handler) => !(handler instanceof LuaFunction)] })
  other(
    handler: Value,
    _receiver: Value,
    key: Value,
    value: Value,
    next: SetNode = cached(createSetNode(this.depth)),
  ): void {
    if (this.depth >= MAX_HANDLERS) throw runtimeError(this, "loop in settable");
    next.execute(handler, key, value);
  }
}
