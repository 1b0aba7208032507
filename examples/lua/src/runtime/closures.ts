import { type Assumption, SoleValue } from "perigord";
import type { Closure } from "./functions";
import type { LuaTable } from "./table";

/**
 * The closures of one definition. Most definitions have one closure and one environment. While that
 * is so, compiled code knows both, and through them the upvalues and the globals.
 */
export class Closures {
  readonly instances: SoleValue<Closure>;
  readonly environments: SoleValue<LuaTable>;
  /** Those of its activations, innermost last, for as long as `areListed`. */
  readonly running: Closure[] = [];

  constructor(
    name: string,
    private readonly levelsAreAnonymous: Assumption,
  ) {
    this.instances = new SoleValue(`closure of ${name}`);
    this.environments = new SoleValue(`environment of ${name}`);
  }

  /** Whether there are several, and the program may ask which one runs at some level. */
  areListed(): boolean {
    return !this.levelsAreAnonymous.isValid() && this.instances.get() === undefined;
  }

  /** Every closure must be passed here as it is made. */
  add(closure: Closure): Closure {
    const sole = this.instances.get();
    this.instances.add(closure);
    this.environments.add(closure.environment);
    // Activations that began while it was the only one have not listed it.
    if (sole !== undefined && this.areListed()) this.running.push(sole);
    return closure;
  }

  /** The closure of an activation, given how many more of this definition are further in. */
  runningAt(inner: number): Closure | undefined {
    return this.instances.get() ?? this.running.at(-1 - inner) ?? this.running[0];
  }
}
