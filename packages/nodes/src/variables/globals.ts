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
import { languageOf } from "../support/node-facts";

export class Global<V> {
  /** Use `get` and `set`. */
  value: V | undefined = undefined;
  private readonly neverReplaced: Assumption;

  constructor(readonly name: string) {
    this.neverReplaced = new Assumption(`${name} is set once`);
  }

  /** Gives `undefined` if the global is not defined. */
  get(): V | undefined {
    return readStable(this as Global<V>, "value", this.neverReplaced);
  }

  set(value: V | undefined): void {
    if (this.neverReplaced.isValid() && this.value !== undefined) {
      if (Object.is(this.value, value)) return;
      transferToInterpreterAndInvalidate();
      this.neverReplaced.invalidate();
    }
    this.value = value;
  }
}

/** The globals of one context. */
@NeverInline
export class Globals<V> {
  private readonly byName = new Map<string, Global<V>>();

  /** Every name has a global, defined or not. */
  lookUp(name: string): Global<V> {
    let global = this.byName.get(name);
    if (global === undefined) this.byName.set(name, (global = new Global(name)));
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
  @Child private value: Expression<V>;

  constructor(
    private readonly global: Global<V>,
    value: Expression<V>,
  ) {
    super();
    this.value = value;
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
