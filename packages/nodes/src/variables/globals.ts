/**
 * Global variables. A node holds its `Global`, so no name is looked up at run time. Each has its own
 * assumption: it is a constant of compiled code until it gets a second value, and one load from then on.
 */
import {
  Assumption,
  BranchProfile,
  Child,
  type Frame,
  NeverInline,
  Node,
  readStable,
  transferToInterpreterAndInvalidate,
} from "perigord/runtime";
import type { Expression } from "../control/kinds";
import { languageOf } from "../support/language-of";

/** V8 keeps only so many hidden classes that branch off from one. */
const DISTINCT_KEYS = 1000;

/**
 * V8 types a property by all the values that any object has had in it. So each global's value is under
 * a key of its own, and a global that holds only numbers is updated in place, with no box.
 */
export class GlobalStorage<V> {
  [key: `$${number}`]: V | undefined;
}

export class Global<V> {
  private readonly storage = new GlobalStorage<V>();
  private readonly key: `$${number}`;
  private readonly neverReplaced: Assumption;

  constructor(
    readonly name: string,
    ordinal: number = 0,
  ) {
    this.key = `$${ordinal % DISTINCT_KEYS}`;
    this.neverReplaced = new Assumption(`${name} is set once`);
  }

  /** Gives `undefined` if the global is not defined. */
  get(): V | undefined {
    return readStable(this.storage, this.key, this.neverReplaced);
  }

  set(value: V | undefined): void {
    const { storage, key } = this;
    if (this.neverReplaced.isValid() && storage[key] !== undefined) {
      if (Object.is(storage[key], value)) return;
      transferToInterpreterAndInvalidate();
      this.neverReplaced.invalidate();
    }
    storage[key] = value;
  }
}

/** The globals of one context. */
@NeverInline
export class Globals<V> {
  private readonly byName = new Map<string, Global<V>>();

  /** Every name has a global, defined or not. */
  lookUp(name: string): Global<V> {
    let global = this.byName.get(name);
    if (global === undefined) this.byName.set(name, (global = new Global(name, this.byName.size)));
    return global;
  }

  get(name: string): V | undefined {
    return this.byName.get(name)?.get();
  }

  set(name: string, value: V): void {
    this.lookUp(name).set(value);
  }

  defined(): Global<V>[] {
    return [...this.byName.values()].filter((global) => global.get() !== undefined);
  }
}

export class ReadGlobalNode<V> extends Node {
  private readonly undefinedSeen = new BranchProfile();

  constructor(private readonly global: Global<V>) {
    super();
  }

  execute(): V {
    const value = this.global.get();
    if (value !== undefined) return value;
    this.undefinedSeen.enter();
    return languageOf<V>(this).readUndefined(this.global.name, this);
  }
}

export class WriteGlobalNode<V> extends Node {
  constructor(
    private readonly global: Global<V>,
    @Child private value: Expression<V>,
  ) {
    super();
  }

  execute(frame: Frame<V>): V {
    const value = this.value.execute(frame);
    this.store(value);
    return value;
  }

  /** It takes no frame, so baseline code outlives the global's first change. */
  private store(value: V): void {
    this.global.set(value);
  }
}
