/**
 * Libraries. A library is a class of nodes whose methods are messages, each with the receiver as its
 * first parameter. A class of values exports the library through a subclass, and a call site keeps one
 * node of that subclass for each class of receiver that it meets:
 *
 *     class Sizes extends Library { size(receiver: unknown): number { ... } }      the default
 *     @ExportLibrary(Range)
 *     class RangeSizes extends Sizes { size(range: Range) { return range.end; } }
 *
 *     sizes.of(value).size(value)    compiles to    if (value.constructor !== Range) exit; value.end
 */
import { UnsupportedSpecializationException } from "../errors/unsupported-specialization";
import {
  ExplodeLoop,
  NeverInline,
  transferToInterpreterAndInvalidate,
} from "../speculation/directives";
import { Children, CompilationFinal } from "../speculation/fields";
import { Node } from "./node";

/** The methods of a direct subclass are its messages, and serve receivers that do not export it. */
export abstract class Library extends Node {
  /** For a message that has no default. The language words it as its other type errors. */
  @NeverInline
  protected unsupported(...operands: unknown[]): never {
    throw new UnsupportedSpecializationException(this, ...operands);
  }
}

type LibraryClass<L extends Library = Library> = new () => L;
type ReceiverClass = { readonly name: string; readonly prototype: object };

/** By the prototype of each receiver's class. */
const EXPORTS = new WeakMap<object, LibraryClass[]>();

/** Marks the subclass of a library that answers for a class of receivers, and for its subclasses. */
export function ExportLibrary(receivers: ReceiverClass): (exports: LibraryClass) => void {
  return (exports) => {
    const known = EXPORTS.get(receivers.prototype) ?? [];
    const rival = known.find((each) => libraryOf(each) === libraryOf(exports));
    if (rival !== undefined)
      throw new TypeError(`${receivers.name} exports ${libraryOf(rival).name} twice.`);
    EXPORTS.set(receivers.prototype, [...known, exports]);
  };
}

function libraryOf(exports: LibraryClass): LibraryClass {
  const parent = Object.getPrototypeOf(exports) as LibraryClass;
  return (parent as unknown) === Library ? exports : libraryOf(parent);
}

function findExports<L extends Library>(
  library: LibraryClass<L>,
  receiver: unknown,
): LibraryClass<L> {
  let prototype =
    receiver === undefined || receiver === null ? null : Object.getPrototypeOf(receiver);
  for (; prototype !== null; prototype = Object.getPrototypeOf(prototype)) {
    const found = EXPORTS.get(prototype)?.find((each) => each.prototype instanceof library);
    if (found !== undefined) return found as LibraryClass<L>;
  }
  return library;
}

export class ReceiverCache {
  constructor(
    readonly type: unknown,
    /** Of the site's `exports`. */
    readonly index: number,
    readonly next: ReceiverCache | undefined,
  ) {}
}

/** A call site of a library. Past `limit` classes of receivers, its messages stay calls. */
export class LibraryNode<L extends Library> extends Node {
  @Children private readonly exports: L[] = [];
  @CompilationFinal private caches: ReceiverCache | undefined = undefined;
  @CompilationFinal private isGeneric = false;
  private readonly kinds: LibraryClass<L>[] = [];
  private vacancies: number;

  constructor(
    private readonly library: LibraryClass<L>,
    limit: number = 3,
  ) {
    super();
    this.vacancies = limit;
  }

  /** The node that answers messages to this receiver. */
  @ExplodeLoop
  of(receiver: unknown): L {
    const type = receiver === undefined || receiver === null ? undefined : receiver.constructor;
    for (let cache = this.caches; cache !== undefined; cache = cache.next)
      if (type === cache.type) return this.exports[cache.index];
    if (this.isGeneric) return this.lookUp(receiver);
    transferToInterpreterAndInvalidate();
    return this.learn(receiver, type);
  }

  @NeverInline
  private learn(receiver: unknown, type: unknown): L {
    const exports = this.lookUp(receiver);
    this.isGeneric = this.vacancies-- <= 0;
    const index = this.exports.indexOf(exports);
    this.caches = this.isGeneric ? undefined : new ReceiverCache(type, index, this.caches);
    if (this.isGeneric) this.reportRewrite("generic", "generic");
    else this.reportRewrite(`caches ${exports.getNodeName()}`);
    return exports;
  }

  @NeverInline
  private lookUp(receiver: unknown): L {
    const kind = findExports(this.library, receiver);
    const index = this.kinds.indexOf(kind);
    if (index >= 0) return this.exports[index];
    const exports = this.insert(new kind());
    this.exports.push(exports);
    this.kinds.push(kind);
    return exports;
  }
}
