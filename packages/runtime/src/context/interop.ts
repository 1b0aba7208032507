import type { HostFunction } from "../embedding/host-function";
import type { HostObject } from "../embedding/host-object";
import { GuestException } from "../errors/guest-exception";
import { LibraryNode } from "../nodes/library";
import { Node } from "../nodes/node";
import { NeverInline } from "../speculation/directives";
import { Child } from "../speculation/fields";
import { type Description, InteropLibrary } from "./interop-library";

/** Its strings are in the language's encoding. */
export type Primitive = undefined | null | boolean | number | bigint | string;

/** What `toPrimitive` gives for any other value. */
export const NOT_PRIMITIVE: unique symbol = Symbol("not a primitive");

/**
 * How a language's values correspond to the host's. Override what the language has; the framework
 * does the rest, through `InteropLibrary`. Each guest function that the host holds gets one of these
 * nodes, so `call` has an inline cache, and is compiled along with both primitive conversions.
 */
export class Interop<V> extends Node {
  @Child private library = new LibraryNode(InteropLibrary<V>);

  fromPrimitive(value: Primitive): V {
    return this.refuse(value === null ? "null" : `a value of type ${typeof value}`);
  }

  toPrimitive(value: V): Primitive | typeof NOT_PRIMITIVE {
    return isPrimitive(value) ? value : NOT_PRIMITIVE;
  }

  fromHostObject(_host: HostObject<V>): V {
    return this.refuse("an object");
  }

  fromHostFunction(_host: HostFunction<V>): V {
    return this.refuse("a function");
  }

  /** Asks the value's class. Override this and `call` for values that have no class of their own. */
  describe(value: V): Description<V> {
    return this.library.of(value).describe(value);
  }

  call(callee: V, args: V[]): V {
    return this.library.of(callee).call(callee, args);
  }

  /** Gives `undefined` if there is no such global. */
  getGlobal(_name: string): V | undefined {
    return undefined;
  }

  setGlobal(_name: string, _value: V): void {
    this.refuse("global variables");
  }

  /** The language's error for something that the host has refused, or has thrown. */
  error(message: string, location: Node): GuestException {
    return new GuestException(message, location);
  }

  /** What the guest has thrown, if the language throws values. */
  thrownValue(_exception: GuestException): V | undefined {
    return undefined;
  }

  @NeverInline
  protected refuse(what: string): never {
    throw new TypeError(`This language cannot take ${what} from the host.`);
  }
}

export function isPrimitive(value: unknown): value is Primitive {
  if (typeof value === "object") return value === null;
  return typeof value !== "function" && typeof value !== "symbol";
}
