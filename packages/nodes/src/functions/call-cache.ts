/**
 * The inline cache of a call site. It has an entry for each of the first few functions that the site
 * calls, and the compiler can inline those. An entry tests as little as it can:
 *
 *     callee === closure                 while the site has met one closure of the function
 *     callee.target === target           afterwards
 *
 * Further functions share one indirect call. Entries only grow more general, so an older state of the
 * cache is still right, and baseline code that holds one can stay.
 */
import {
  Child,
  CompilationFinal,
  type Description,
  DirectCallNode,
  ExplodeLoop,
  ExportLibrary,
  IndirectCallNode,
  InteropLibrary,
  LibraryNode,
  NeverInline,
  Node,
  transferToInterpreterAndInvalidate,
} from "perigord/runtime";
import { languageOf } from "../support/language-of";
import { Closure, FIRST_ARGUMENT, RECEIVER } from "./closure";

const MAX_FUNCTIONS = 4;

export class CallEntry<V> extends DirectCallNode<V> {
  @CompilationFinal({ monotonic: true }) closure: Closure<V> | undefined;
  @Child next: CallEntry<V> | undefined = undefined;

  constructor(callee: Closure<V>) {
    super(callee.target);
    this.closure = callee.target.root.soleClosure?.get() === callee ? callee : undefined;
  }
}

export class CallCache<V> extends Node {
  @Child private entries: CallEntry<V> | undefined = undefined;
  @Child private indirect: IndirectCallNode<V> | undefined = undefined;
  @Child private others: LibraryNode<InteropLibrary<V>> | undefined = undefined;

  call(callee: V, receiver: V, args: readonly V[]): V {
    return this.dispatch(callee, [callee, receiver, ...args]);
  }

  /** Calls what is no closure, through the message `call` of `InteropLibrary`. */
  protected callOther(callee: V, _receiver: V, args: V[]): V {
    return this.others!.of(callee).call(callee, args);
  }

  /** `all` holds the callee, the receiver and then the arguments. */
  @ExplodeLoop
  protected dispatch(callee: V, all: V[]): V {
    for (let entry = this.entries; entry !== undefined; entry = entry.next) {
      const { closure } = entry;
      if (closure !== undefined && callee === closure) return entry.call(all);
    }
    if (callee instanceof Closure) {
      for (let entry = this.entries; entry !== undefined; entry = entry.next) {
        if (entry.closure === undefined && callee.target === entry.target) return entry.call(all);
      }
      if (this.indirect !== undefined) return this.indirect.call(callee.target, all);
    } else if (this.others !== undefined) {
      return this.callOther(callee, all[RECEIVER], all.slice(FIRST_ARGUMENT));
    }
    transferToInterpreterAndInvalidate();
    this.learn(callee);
    return this.dispatch(callee, all);
  }

  @NeverInline
  private learn(callee: V): void {
    if (!(callee instanceof Closure)) {
      const others = new LibraryNode<InteropLibrary<V>>(InteropLibrary);
      this.insertCached(others);
      this.others = others;
      return this.reportNewCase(() => "calls what is no closure");
    }
    const { name } = callee.target.root;
    let count = 0;
    let last: CallEntry<V> | undefined;
    for (let entry = this.entries; entry !== undefined; last = entry, entry = entry.next, count++) {
      if (entry.target !== callee.target) continue;
      entry.closure = undefined;
      return this.reportNewCase(() => `caches any closure of ${name}`);
    }
    if (count === MAX_FUNCTIONS) {
      const indirect = new IndirectCallNode<V>();
      this.insertCached(indirect);
      this.indirect = indirect;
      return this.reportNewCase(() => "generic", "generic");
    }
    const entry = new CallEntry<V>(callee);
    (last ?? this).insertCached(entry);
    if (last === undefined) this.entries = entry;
    else last.next = entry;
    this.reportNewCase(() => `caches ${name}`, count === 0 ? "specialized" : "polymorphic");
  }
}

/** Lets a host, or another language, call closures. */
@ExportLibrary(Closure)
export class ClosureExports<V> extends InteropLibrary<V> {
  @Child private cache = new CallCache<V>();

  override describe(): Description<V> {
    return { kind: "function" };
  }

  override call(callee: Closure<V>, args: V[]): V {
    return this.cache.call(callee as V, languageOf<V>(this).nothing, args);
  }
}
