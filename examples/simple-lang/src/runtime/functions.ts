import { Assumption, type CallTarget, NeverInline } from "perigord";
import type { Value } from "./values";

/** A function that gets more bodies than this is no longer worth compiling into its callers. */
const MAX_CACHED_DEFINITIONS = 6;

/** A global function. It keeps its identity when it is redefined. */
export class SlFunction {
  /** Holds until `target` changes. Call sites that cache the target depend on it. */
  unchanged: Assumption;
  private definitions = 0;

  /** `target` is `undefined` for a name that is used but not defined. */
  constructor(
    readonly name: string,
    public target: CallTarget<Value> | undefined,
  ) {
    this.unchanged = new Assumption(`${name} is not redefined`);
  }

  @NeverInline
  define(target: CallTarget<Value>): void {
    // The calls come first, since a stack overflow may stop any of them.
    const unchanged = new Assumption(this.unchanged.name);
    this.unchanged.invalidate();
    this.unchanged = unchanged;
    this.target = target;
    this.definitions++;
  }

  isWorthCaching(): boolean {
    return this.target !== undefined && this.definitions <= MAX_CACHED_DEFINITIONS;
  }
}

/** The functions of one context, by name. */
@NeverInline
export class FunctionTable {
  private readonly functions = new Map<string, SlFunction>();

  /** `findBuiltin` is asked once for each name, so a program pays only for the builtins it names. */
  constructor(private readonly findBuiltin: (name: string) => CallTarget<Value> | undefined) {}

  /** Every name has a function, defined or not. */
  lookup(name: string): SlFunction {
    let found = this.functions.get(name);
    if (found === undefined) {
      found = new SlFunction(name, this.findBuiltin(name));
      this.functions.set(name, found);
    }
    return found;
  }
}
