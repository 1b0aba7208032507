/**
 * Probes that keep the guest's position where another thread can sample it.
 *
 * A cell holds the mark of the statement that one activation is in, and a zero ends the list. Since
 * the stores are compiled along, the trail is the same for interpreted, compiled and inlined calls.
 *
 *     function main() {     mark 1
 *       f();                mark 2        cells:  2  4  0
 *     }
 *     function f() {        mark 3
 *       x = 1;              mark 4   <-- running
 *     }
 */
import type { Frame } from "../calls/frame";
import { CompilationFinal } from "../speculation/fields";
import { Probe } from "./probe";

export class Trail {
  /** The index of the running activation's cell. */
  top = -1;

  /** Activations past the last cell are not recorded. */
  constructor(readonly cells: Int32Array) {}

  /** For `CallStack.addState`. A continuation's cells lie on its resumer's, and leave with it. */
  exchange(saved: number | number[] | undefined): number | number[] {
    const { cells, top } = this;
    if (typeof saved === "number") {
      const own = Array.from({ length: top - saved }, (_, index) => cells[saved + 1 + index] ?? 0);
      cells.fill(0, saved + 1, top + 1);
      this.top = saved;
      return own;
    }
    for (const mark of saved ?? []) cells[++this.top] = mark;
    return top;
  }
}

/** For a root. */
export class TrailCallProbe extends Probe {
  constructor(
    private readonly trail: Trail,
    private readonly mark: number,
  ) {
    super();
  }

  execute(frame: Frame): unknown {
    const { trail } = this;
    trail.cells[++trail.top] = this.mark;
    try {
      this.limitDepth();
      return this.next.execute(frame);
    } finally {
      // A continuation may have been resumed at another depth by now.
      trail.cells[trail.top--] = 0;
    }
  }
}

/** For a statement under a root that has a `TrailCallProbe`. */
export class TrailStepProbe extends Probe {
  /** If not zero, the mark to leave behind: that of a loop whose body ends with this statement. */
  @CompilationFinal markAfter = 0;

  constructor(
    private readonly trail: Trail,
    private readonly mark: number,
  ) {
    super();
  }

  execute(frame: Frame): unknown {
    const { trail } = this;
    trail.cells[trail.top] = this.mark;
    const result = this.next.execute(frame);
    if (this.markAfter !== 0) trail.cells[trail.top] = this.markAfter;
    return result;
  }
}
