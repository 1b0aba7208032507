import { type Remainder, type RootNode, STILL_WAITING } from "perigord/runtime/internal";

/**
 * An activation of a function that is often suspended. Its code is a generator, which yields when one
 * of its calls has given `SUSPENDED`, and so goes on in place with its variables as they were.
 */
export class WaitingGenerator implements Remainder {
  readonly catches = true;

  constructor(
    private readonly generator: Generator,
    private readonly root: RootNode,
    readonly depth: number,
  ) {}

  resume(value: unknown, threw: boolean): unknown {
    this.root.noteSuspension();
    const step = threw ? this.generator.throw(value) : this.generator.next(value);
    return step.done ? step.value : STILL_WAITING;
  }
}
