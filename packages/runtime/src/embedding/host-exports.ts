/**
 * How the host's objects and functions answer a language's nodes. To learn that a guest may see a
 * property takes V8 a call of its runtime, and to convert a string or an object takes another. So an
 * object keeps a reading of each property that a site has cached. Compiled, `order.price` is then:
 *
 *     const reading = host.$7;                  it is there if the property is plain and visible
 *     if (reading === undefined) return exit(...);
 *     const content = host.data.price;          always read afresh, since the host may change it
 *     typeof content === "number" ? content : content === reading.content ? reading.value : exit(...)
 */
import type { Interop } from "../context/interop";
import { type Description, InteropLibrary } from "../context/interop-library";
import { ExportLibrary } from "../nodes/library";
import { Field, internalize } from "../objects/field";
import { NeverInline, transferToInterpreter } from "../speculation/directives";
import { CompilationFinal } from "../speculation/fields";
import { HostFunction } from "./host-function";
import { HostObject, type Reading } from "./host-object";

/** A site that has missed more often calls the slow path, and no longer leaves compiled code for it. */
const RARE_MISSES = 16;
/** At such a site most objects are read only a few times, and are not worth a reading. */
const SHORT_LIFE = 8;

export class PropertyCache<V> {
  readonly field: Field;

  /** `name` is the host's word for the guest's `key`. */
  constructor(
    readonly key: V,
    readonly name: string,
  ) {
    this.field = new Field(name, undefined, undefined, "reading");
  }
}

@ExportLibrary(HostObject)
export class HostObjectExports<V> extends InteropLibrary<V> {
  @CompilationFinal private interop: Interop<V> | undefined = undefined;
  @CompilationFinal private cache: PropertyCache<V> | undefined = undefined;
  @CompilationFinal private sawIndex = false;
  @CompilationFinal private sawNumber = false;
  @CompilationFinal private sawOther = false;
  @CompilationFinal private missesOften = false;
  private misses = 0;

  @NeverInline
  override describe(host: HostObject<V>): Description<V> {
    return { kind: "host", host };
  }

  override read(host: HostObject<V>, key: V): V | undefined {
    return this.readCached(host, key, false);
  }

  override readMember(host: HostObject<V>, name: V): V | undefined {
    return this.readCached(host, name, true);
  }

  override write(host: HostObject<V>, key: V, value: V): void {
    host.write(key, value, this);
  }

  override size(host: HostObject<V>): number {
    return host.length;
  }

  private readCached(host: HostObject<V>, key: V, isMember: boolean): V | undefined {
    const { cache } = this;
    let reading: Reading<V> | undefined = undefined;
    let content: unknown = undefined;
    if (cache !== undefined && key === cache.key) {
      reading = host[cache.field.name];
      if (reading !== undefined) content = (host.data as Record<string, unknown>)[cache.name];
    } else if (this.sawIndex && typeof key === "number" && key >>> 0 === key) {
      content = host.elements[key];
      if (this.sawOther) reading = host.elementReadings?.[key];
    }
    if (this.sawNumber && typeof content === "number") {
      try {
        return this.interop!.fromPrimitive(content);
      } catch {
        // The slow path makes the language's refusal a guest error.
      }
    }
    if (this.sawOther && reading !== undefined && content === reading.content) return reading.value;
    if (!this.missesOften) transferToInterpreter();
    return this.readSlowly(host, key, isMember);
  }

  @NeverInline
  private readSlowly(host: HostObject<V>, key: V, isMember: boolean): V | undefined {
    const isName = typeof key === "string";
    const value = isMember && isName ? host.readMember(key, this) : host.read(key, this);
    if (isName && this.cache === undefined) {
      this.cache = new PropertyCache(key, internalize(host.bridge.decode(key)));
      this.reportRewrite("caches a property");
    }
    if (!this.missesOften && ++this.misses > RARE_MISSES) {
      this.missesOften = true;
      this.reportRewrite("generic", "generic");
    }
    const isWorthIt = !this.missesOften || ++host.misses > SHORT_LIFE;
    if (value !== undefined && (isWorthIt || !(this.sawNumber || this.sawOther)))
      this.remember(host, key, value);
    return value;
  }

  private remember(host: HostObject<V>, key: V, value: V): void {
    const { cache } = this;
    const isIndex = typeof key === "number" && key < host.elements.length;
    if (!isIndex && key !== cache?.key) return;
    const reading = host.readingOf(isIndex ? key : cache!.name, value);
    if (reading === undefined) return;
    const isNumber = typeof reading.content === "number";
    if (!isIndex) host[cache!.field.name] = reading;
    else if (!isNumber) (host.elementReadings ??= [])[key] = reading;
    if ((isNumber ? this.sawNumber : this.sawOther) && (this.sawIndex || !isIndex)) return;
    this.interop = host.bridge.interop;
    this.sawIndex ||= isIndex;
    this.sawNumber ||= isNumber;
    this.sawOther ||= !isNumber;
    this.reportRewrite("caches another case");
  }
}

@ExportLibrary(HostFunction)
export class HostFunctionExports<V> extends InteropLibrary<V> {
  @NeverInline
  override describe(host: HostFunction<V>): Description<V> {
    return { kind: "host", host };
  }

  override call(host: HostFunction<V>, args: V[]): V {
    return host.call(args, this);
  }
}
