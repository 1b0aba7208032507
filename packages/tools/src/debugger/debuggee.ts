/**
 * Stops a guest. Only the statements that might stop have a probe, so all other code is compiled as
 * usual: those with a breakpoint and, during a step, those of the functions where it can end.
 *
 * A stop asks the stack for its frames. Compiled callers then go on in the interpreter with those
 * same frames, so a step over or out knows its end by the identity of a frame.
 */
import {
  type Context,
  type Frame,
  type GuestException,
  ListeningProbe,
  LoopNode,
  type Node,
  type RootNode,
} from "perigord/runtime/internal";
import { sectionOf } from "../inspection/functions";
import type { Breakpoint, Breakpoints } from "./breakpoints";
import type { Evaluator, Level } from "./evaluator";
import { Refusal } from "./protocol";

export type Resumption = "continue" | "in" | "over" | "out";

export interface Stop {
  readonly reason: "entry" | "step" | "pause" | "breakpoint" | "exception";
  /** Innermost first, without builtins. */
  readonly levels: readonly Level[];
  readonly breakpoints?: readonly Breakpoint[];
  readonly error?: GuestException;
}

export interface Controller {
  /** Returns when the user resumes. */
  onStop(stop: Stop): Resumption;
  /** Serves the requests that are waiting. */
  poll(): void;
  warn(message: string): void;
}

interface Step {
  readonly reason: Stop["reason"];
  /** Where it may end, if not anywhere. */
  readonly frames?: ReadonlySet<Frame>;
}

export class Debuggee {
  private step: Step | undefined;
  private detachStatements: (() => void) | undefined;
  /** The frames that the latest error has left, innermost first. */
  private unwound: { readonly error: unknown; readonly frames: Frame[] } | undefined;

  constructor(
    private readonly context: Context,
    private readonly breakpoints: Breakpoints,
    private readonly evaluator: Evaluator,
    private readonly controller: Controller,
  ) {
    const onThrow = (_: Node, frame: Frame, error: unknown): void => {
      if (this.unwound === undefined || this.unwound.error !== error) {
        this.unwound = { error, frames: [] };
      }
      this.unwound.frames.push(frame);
    };
    context.stack.exposeLocals();
    context.instrumentation.attach("root", (root) =>
      sectionOf(root as RootNode) ? new ListeningProbe({ onThrow }) : undefined,
    );
    this.placeProbes();
  }

  /** Stops at the next statement. */
  pause(reason: "entry" | "pause"): void {
    this.step = { reason };
    this.placeProbes();
  }

  /** A loop may have no statement for a pause to stop at, so it stops at the loop's safepoint. */
  onSafepoint(location: Node): void {
    if (this.step?.reason !== "pause") return;
    if (location instanceof LoopNode)
      return this.stop({ reason: "pause", levels: this.levelsAt(location) });
    // A function that is starting has no locals yet, so wait for a later safepoint.
    const remove = this.context.safepoints.add((later) => {
      if (this.step?.reason === "pause" && !(later instanceof LoopNode)) return;
      remove();
      this.onSafepoint(later);
    });
  }

  /** Call this when the breakpoints have changed. */
  placeProbes(): void {
    const { step } = this;
    const roots = step?.frames && new Set(Array.from(step.frames, (frame) => frame.root));
    const listener = { onEnter: (location: Node, frame: Frame) => this.reach({ location, frame }) };
    this.detachStatements?.();
    this.detachStatements = this.context.instrumentation.attach("statement", (node) => {
      const isMarked = this.breakpoints.at(node).length > 0 || node.hasTag("halt");
      const mayEndStep = step !== undefined && (roots?.has(node.getRoot()!) ?? true);
      return isMarked || mayEndStep ? new ListeningProbe(listener) : undefined;
    });
  }

  /** Shows the frames that an uncaught error has left, as they were when it left them. */
  stopAfter(error: GuestException): void {
    const frames = this.unwound?.frames ?? [];
    const activations = error.guestStack.filter(({ root }) => sectionOf(root) !== undefined);
    const levels: Level[] = [];
    for (const [index, { root, location = root }] of activations.entries()) {
      if (frames[index]?.root !== root) break;
      levels.push({ frame: frames[index], location });
    }
    if (levels.length > 0) this.controller.onStop({ reason: "exception", levels, error });
  }

  private reach(level: Level): void {
    if (this.evaluator.isRunning) return;
    const { location, frame } = level;
    const breakpoints = this.breakpoints.at(location).filter((each) => this.isDue(each, level));
    // A hot condition may take every interrupt, and cannot serve them.
    if (breakpoints.length === 0) this.controller.poll();
    const endsStep = this.step?.frames?.has(frame) ?? true;
    const isMarked = breakpoints.length > 0 || location.hasTag("halt");
    const reason = isMarked ? "breakpoint" : endsStep ? this.step?.reason : undefined;
    if (reason !== undefined) this.stop({ reason, levels: this.levelsAt(location), breakpoints });
  }

  /** A condition that fails stops, so that the user learns of it. */
  private isDue({ condition }: Breakpoint, level: Level): boolean {
    try {
      return condition === undefined || this.evaluator.holds(condition, level);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.controller.warn(`The breakpoint's condition failed: ${error.message}`);
      return true;
    }
  }

  private stop(stop: Stop): void {
    const resumption = this.controller.onStop(stop);
    const ends = stop.levels.slice(resumption === "out" ? 1 : 0).map(({ frame }) => frame);
    const frames = resumption === "in" ? undefined : new Set(ends);
    const hadStep = this.step !== undefined;
    this.step = resumption === "continue" ? undefined : { reason: "step", frames };
    if (hadStep || this.step !== undefined) this.placeProbes();
  }

  private levelsAt(top: Node): Level[] {
    const { stack } = this.context;
    const frames = stack.frames();
    return stack
      .activations()
      .map(({ root, location = root }, index) => ({
        frame: frames[index],
        location: index === 0 ? top : location,
      }))
      .filter(({ frame }) => sectionOf(frame.root) !== undefined);
  }
}
