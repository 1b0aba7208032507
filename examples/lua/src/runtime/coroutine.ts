import { type Activation, type CallTarget, Continuation, countObject } from "perigord";
import type { Closure } from "./functions";
import type { LuaTable } from "./table";
import type { Arguments } from "./values";

/** A value of the type `thread`. */
export class Coroutine {
  /** It is made by the first resumption, which brings the arguments. */
  continuation: CoroutineCall | undefined = undefined;
  /** The stack at the error that has ended it, if one has. */
  failedAt: readonly Activation[] | undefined = undefined;

  /** Chunks that it loads get `environment` as their globals. */
  constructor(
    readonly body: Closure,
    public environment: LuaTable,
  ) {
    countObject();
  }
}

export class CoroutineCall extends Continuation {
  /** How many coroutines are waiting for this one. */
  nestedIn = 0;

  constructor(
    readonly coroutine: Coroutine,
    target: CallTarget,
    args: Arguments,
  ) {
    super(target, args);
  }
}
