import type { HostFunction } from "../embedding/host-function";
import type { HostObject } from "../embedding/host-object";
import { GuestException } from "../errors/guest-exception";
import { Node } from "../nodes/node";
import type { NumericArray } from "../objects/numeric-array";
import { NeverInline } from "../speculation/directives";

/** Its strings are in the language's encoding. */
export type Primitive = undefined | null | boolean | number | bigint | string;

/** What `toPrimitive` gives for any other value. */
export const NOT_PRIMITIVE: unique symbol = Symbol("not a primitive");

/** What a guest value that is no primitive is to the host. */
export type Description<V> =
  | { readonly kind: "host"; readonly host: HostObject<V> | HostFunction<V> }
  | { readonly kind: "function" }
  | { readonly kind: "list"; readonly items: readonly V[] }
  | { readonly kind: "numbers"; readonly array: NumericArray }
  | { readonly kind: "record"; readonly entries: readonly (readonly [key: V, value: V])[] }
  /** It has no entries, in a language whose lists are records too. */
  | { readonly kind: "empty" }
  /** The host can only hand it back. */
  | { readonly kind: "opaque" };

/**
 * How a language's values correspond to the host's. Override what the language has; the framework
 * does the rest. It is a node, and each guest function that the host holds gets one of its own, so
 * `call` can keep an inline cache, and is compiled along with both primitive conversions.
 */
export class Interop<V> extends Node {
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

  describe(_value: V): Description<V> {
    return { kind: "opaque" };
  }

  /** Calls what `describe` has called a function. */
  call(_callee: V, _args: V[]): V {
    return this.refuse("calls");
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
