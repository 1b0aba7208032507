/** Most of `debug` takes a coroutine as an optional first argument, and then looks at its stack. */
import type { CallStack, Continuation } from "perigord";
import type { BuiltinNode } from "../../nodes/builtin";
import { Coroutine } from "../../runtime/coroutine";
import { type Level, levelsAt, levelsOf } from "../../runtime/stack";
import type { Arguments } from "../../runtime/values";
import { runningCall } from "../coroutine";

export class ChosenThread {
  /** What to add to the number of each further argument. */
  readonly shift: number;
  /** Absent if the thread is the running one. */
  private readonly other: Coroutine | undefined;

  constructor(
    private readonly node: BuiltinNode,
    [, first]: Arguments,
  ) {
    const given = first instanceof Coroutine ? first : undefined;
    this.shift = given === undefined ? 0 : 1;
    this.other = given === runningCall(node)?.coroutine ? undefined : given;
  }

  get isRunning(): boolean {
    return this.other === undefined;
  }

  /** At least `count` levels, if there are so many. */
  levels(count?: number): Level[] {
    const { other } = this;
    if (other === undefined) return levelsAt(this.node, count);
    if (other.failedAt !== undefined) return levelsOf(other.failedAt);
    return levelsOf(other.continuation?.activations() ?? [], other.continuation);
  }

  /** What has the frames of those levels. */
  get stack(): CallStack | Continuation {
    return this.other?.continuation ?? this.node.getContext().stack;
  }
}
