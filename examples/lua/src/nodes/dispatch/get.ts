/**
 * `receiver[key]`, with `__index`. A method call ends up as a chain of caches, one for each class
 * on the way. Each knows its class, so compiled code has the method as a constant:
 *
 *     GetNode(object)  ▶  IndexHandlerNode(Derived)  ▶  GetNode  ▶  IndexHandlerNode(Base)  ▶  GetNode
 */
import { cached, ReadPropertyNode, readStable, Specialization } from "perigord";
import {
  createCallValueNode,
  createGetNode,
  createIndexHandlerNode,
} from "../../generated/factories.gen";
import { HostData } from "../../interop/host-data";
import { HostReadNode } from "../../interop/host-read";
import { operandError, runtimeError } from "../../runtime/errors";
import { LuaFunction } from "../../runtime/functions";
import { LuaTable } from "../../runtime/table";
import { first, type Value } from "../../runtime/values";
import { LuaNode } from "../lua-node";
import type { CallValueNode } from "./call-value";
import { MetamethodNode } from "./metamethod";

/** A longer chain of handlers is taken for a cycle. */
export const MAX_HANDLERS = 100;

export abstract class GetNode extends LuaNode {
  /** `depth` counts the handlers that have led here. */
  constructor(readonly depth: number) {
    super();
  }

  abstract execute(receiver: Value, key: Value): Value;

  @Specialization
  table(
    table: LuaTable,
    key: Value,
    own = cached(new ReadPropertyNode<Value>()),
    event = cached(new MetamethodNode("__index")),
    inherited: IndexHandlerNode = cached(createIndexHandlerNode(this.depth + 1)),
    setOnce = cached(this.lua.metatablesAreSetOnce),
  ): Value {
    const value = own.read(table, key);
    if (value !== undefined) return value;
    return inherited.execute(event.in(readStable(table, "metatable", setOnce)), table, key);
  }

  /** Chosen for strings, which have the `string` library as their handler. */
  @Specialization
  string(
    text: string,
    key: Value,
    event = cached(new MetamethodNode("__index")),
    inherited: IndexHandlerNode = cached(createIndexHandlerNode(this.depth + 1)),
  ): Value {
    return inherited.execute(this.required(event.in(this.lua.metatableOf(text)), text), text, key);
  }

  /** Chosen for an embedder's data. */
  @Specialization
  host(
    data: HostData,
    key: Value,
    reader = cached(new HostReadNode(this.owner?.namesKey() === true)),
  ): Value {
    return reader.read(data, key);
  }

  @Specialization({
    guards: [
      (receiver) =>
        !(receiver instanceof LuaTable || receiver instanceof HostData) &&
        typeof receiver !== "string",
    ],
  })
  other(
    receiver: Value,
    key: Value,
    event = cached(new MetamethodNode("__index")),
    inherited: IndexHandlerNode = cached(createIndexHandlerNode(this.depth + 1)),
  ): Value {
    return inherited.execute(this.required(event.of(receiver), receiver), receiver, key);
  }

  private required(handler: Value, receiver: Value): Value {
    if (handler !== undefined) return handler;
    throw operandError(this, "index", receiver, this.owner?.nameReceiver());
  }
}

export abstract class IndexHandlerNode extends LuaNode {
  constructor(readonly depth: number) {
    super();
  }

  abstract execute(handler: Value, receiver: Value, key: Value): Value;

  @Specialization
  none(_handler: undefined, _receiver: Value, _key: Value): Value {
    return undefined;
  }

  /** Chosen for the first few classes that come by. */
  @Specialization({
    guards: [
      (handler, _receiver, _key, known) => handler === known,
      (_handler, _receiver, _key, known) => known instanceof LuaTable,
      "!isTooDeep",
    ],
    limit: 4,
  })
  knownTable(
    handler: Value,
    _receiver: Value,
    key: Value,
    known: NonNullable<Value> = cached(handler ?? false),
    next: GetNode = cached(createGetNode(this.depth)),
  ): Value {
    return next.execute(known, key);
  }

  @Specialization
  function(
    handler: LuaFunction,
    receiver: Value,
    key: Value,
    call: CallValueNode = cached(createCallValueNode("plain")),
  ): Value {
    return first(call.execute(handler, [handler, receiver, key]));
  }

  @Specialization({
    guards: [(handler) => handler !== undefined && !(handler instanceof LuaFunction)],
    replaces: ["knownTable"],
  })
  anyValue(
    handler: Value,
    _receiver: Value,
    key: Value,
    next: GetNode = cached(createGetNode(this.depth)),
  ): Value {
    if (this.isTooDeep()) throw runtimeError(this, "loop in gettable");
    return next.execute(handler, key);
  }

  isTooDeep(): boolean {
    return this.depth >= MAX_HANDLERS;
  }
}
