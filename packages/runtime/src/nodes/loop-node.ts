import type { Frame } from "../calls/frame";
import { inInterpreter, NeverInline, Suspendable } from "../speculation/directives";
import { Child } from "../speculation/fields";
import { canUnwind } from "../suspension/driver";
import { EVALUATED_HEAT } from "../tiering/thresholds";
import { LoopUnit } from "../tiering/units";
import { Node } from "./node";

/** What a loop body returns to ask for another iteration. */
export const REPEAT: unique symbol = Symbol("REPEAT");

/** Tells baseline code where to count heat, and to leave for a hot loop's optimized code. */
export function countIteration(_loop: Node): void {}

/** One iteration of a guest loop, its condition included. `R` is the loop's result. */
export abstract class LoopBody<V, R> extends Node {
  abstract executeIteration(frame: Frame<V>): R | typeof REPEAT;
}

/**
 * Runs a guest loop. A loop that gets hot moves to compiled code while it runs (on-stack
 * replacement), and from there to the GPU if its iterations are independent.
 */
export class LoopNode<V, R> extends Node {
  @Child private body: LoopBody<V, R>;
  private unit: LoopUnit | undefined = undefined;

  constructor(body: LoopBody<V, R>) {
    super();
    this.body = body;
  }

  execute(frame: Frame<V>): R {
    // Compiled code runs this loop, and after an exit goes on in the other.
    while (!inInterpreter()) {
      const result = this.body.executeIteration(frame);
      if (result !== REPEAT) return result;
      this.getContext().safepoints.poll(this);
      countIteration(this);
    }
    return this.interpret(frame);
  }

  /**
   * What on-stack replacement compiles. After an exit it finishes one iteration and hands the loop
   * back to `execute`, so that repeated exits do not pile up on the stack.
   */
  executeRemainder(frame: Frame<V>): R | typeof REPEAT {
    for (;;) {
      const result = this.body.executeIteration(frame);
      if (result !== REPEAT || inInterpreter()) return result;
      this.getContext().safepoints.poll(this);
      countIteration(this);
    }
  }

  /** For the engine. */
  @NeverInline
  getUnit(): LoopUnit {
    return (this.unit ??= new LoopUnit(this.getRoot()!, this));
  }

  @Suspendable
  private interpret(frame: Frame<V>): R {
    const { root } = frame;
    const { safepoints, thresholds } = root.context;
    const heatAtEntry = root.heat;
    const step = canUnwind() ? EVALUATED_HEAT : 1;
    const threshold = Math.min(thresholds.baselineLoop, thresholds.optimizeLoop);
    for (;;) {
      // The root's heat includes inner loops, so a nest of short loops gets hot too.
      const heat = (root.heat += step) - heatAtEntry;
      const isHot = (heat >= threshold || this.unit !== undefined) && this.isHot(frame, heat);
      const result = isHot ? this.enterCompiled(frame) : this.body.executeIteration(frame);
      if (result !== REPEAT) return result;
      safepoints.poll(this);
    }
  }

  @NeverInline
  private isHot(frame: Frame<V>, heat: number): boolean {
    const { stack, thresholds } = frame.root.context;
    this.unit?.noteIfDriven();
    if (this.unit?.isCompiled) return stack.canLendTop();
    const isDue = heat >= thresholds.optimizeLoop && stack.canLendTop();
    if (isDue && this.getUnit().optimizeIfDue()) return true;
    if (this.unit?.hasCode) return true;
    return heat >= thresholds.baselineLoop && this.getUnit().printIfDue();
  }

  @Suspendable
  private enterCompiled(frame: Frame<V>): R | typeof REPEAT {
    const { root } = frame;
    const { stack } = root.context;
    const { depth, driver } = stack;
    // Compiled code describes the running activation itself, in the frame's place on the stack.
    const entry = stack.entries[depth - 1];
    if (!canUnwind()) stack.driver = undefined;
    try {
      return this.unit!.code!(depth - 1, frame) as R | typeof REPEAT;
    } catch (error) {
      // Printed code calls other printed code directly, with no `CallTarget.enter` in between.
      throw stack.depth > depth ? stack.translateError(error, depth, root) : error;
    } finally {
      stack.entries[depth - 1] = entry;
      stack.depth = depth;
      stack.driver = driver;
    }
  }
}
