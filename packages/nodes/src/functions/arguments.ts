import { Child, type Frame, Node } from "perigord/runtime";
import type { Expression } from "../control/kinds";
import { FIRST_ARGUMENT } from "./closure";
import type { FunctionRoot } from "./roots";

/** Gives a new array of the arguments that follow the parameters. The function needs `hasRest`. */
export class RestArgumentsNode<V> extends Node {
  execute(frame: Frame<V>): V[] {
    const { parameters } = frame.root as FunctionRoot<V>;
    return frame.args.slice(FIRST_ARGUMENT + parameters.length);
  }
}

/** A default that is evaluated as its closure is made. The closure keeps it among its captures. */
export class CapturedDefaultNode<V> extends Node {
  constructor(@Child private value: Expression<V>) {
    super();
  }

  content(frame: Frame): unknown {
    return this.value.execute(frame as Frame<V>);
  }
}
