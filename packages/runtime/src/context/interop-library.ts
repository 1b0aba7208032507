import type { HostFunction } from "../embedding/host-function";
import type { HostObject } from "../embedding/host-object";
import { ExportLibrary, Library } from "../nodes/library";
import { NumericArray } from "../objects/numeric-array";
import { NeverInline } from "../speculation/directives";

/** What a guest value that is no primitive is to the host. */
export type Description<V> =
  | { readonly kind: "host"; readonly host: HostObject<V> | HostFunction<V> }
  | { readonly kind: "function" }
  | { readonly kind: "list"; readonly items: readonly V[] }
  /** The results of a call. They are no value of the guest, so they get no live view. */
  | { readonly kind: "results"; readonly items: readonly V[] }
  | { readonly kind: "numbers"; readonly array: NumericArray }
  | { readonly kind: "record"; readonly entries: readonly (readonly [key: V, value: V])[] }
  /** It has no entries, in a language whose lists are records too. */
  | { readonly kind: "empty" }
  /** The host can only hand it back. */
  | { readonly kind: "opaque" };

/**
 * What one side asks of the other's objects and functions. The host's export it to a language's
 * nodes, and a language's export it to the host. All keys, arguments and results are guest values.
 */
export class InteropLibrary<V> extends Library {
  describe(_receiver: unknown): Description<V> {
    return { kind: "opaque" };
  }

  call(receiver: unknown, _args: V[]): V {
    return this.unsupported(receiver);
  }

  /** Gives `undefined` if there is no such key. */
  read(receiver: unknown, key: V): V | undefined {
    return this.unsupported(receiver, key);
  }

  /** Whether the receiver itself has the key. Override it if `read` can inherit, or run guest code. */
  hasOwn(receiver: unknown, key: V): boolean {
    return this.read(receiver, key) !== undefined;
  }

  /** For a name that stands in the program. It also finds what is no entry, as a `Map`'s `get`. */
  readMember(receiver: unknown, name: V): V | undefined {
    return this.read(receiver, name);
  }

  write(receiver: unknown, key: V, value: V): void {
    this.unsupported(receiver, key, value);
  }

  remove(receiver: unknown, key: V): void {
    this.unsupported(receiver, key);
  }

  /** The number of a list's elements. */
  size(receiver: unknown): number {
    return this.unsupported(receiver);
  }

  /** The key of a list's first element. */
  firstIndex(_receiver: unknown): number {
    return 0;
  }
}

@ExportLibrary(NumericArray)
export class NumericArrayExports<V> extends InteropLibrary<V> {
  @NeverInline
  override describe(array: NumericArray): Description<V> {
    return { kind: "numbers", array };
  }
}
