import type { Member } from "perigord/ir";
import { Constant } from "../../graph/graph";

/** A getter or a setter that an access turned out to be a call of. */
export class Accessor {
  readonly callee: Constant;

  constructor(fn: object) {
    this.callee = new Constant(fn);
  }
}

/** What reading an inherited member gives, if that is known. */
export function readerOf({ method, getter }: Member): Constant | Accessor | undefined {
  return method === undefined ? getter && new Accessor(getter) : new Constant(method);
}
