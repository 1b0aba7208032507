import { SoleValue } from "perigord";
import type { Closure } from "./functions";
import type { LuaTable } from "./table";

/**
 * The closures of one definition. Most definitions have one closure and one environment. While that
 * is so, compiled code knows both, and through them the upvalues and the globals.
 */
export class Closures {
  readonly instances: SoleValue<Closure>;
  readonly environments: SoleValue<LuaTable>;

  constructor(name: string) {
    this.instances = new SoleValue(`closure of ${name}`);
    this.environments = new SoleValue(`environment of ${name}`);
  }

  /** Every closure must be passed here as it is made. */
  add(closure: Closure): Closure {
    this.instances.add(closure);
    this.environments.add(closure.environment);
    return closure;
  }
}
