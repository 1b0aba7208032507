/**
 * A sampling profiler. Probes keep the guest's stack of statements in shared memory, and a thread
 * copies that every millisecond. The guest never stops for a sample, so time is not pulled towards
 * safepoints, and a builtin's time goes to the statement that called it.
 */
import { writeFileSync } from "node:fs";
import {
  type Context,
  LoopNode,
  type Node,
  type Probe,
  type RootNode,
  type SourceSection,
  Trail,
  TrailCallProbe,
  TrailStepProbe,
} from "perigord/runtime/internal";
import { nameOf, sectionOf } from "../inspection/functions";
import type { Output } from "../io/output";
import type { ToolHooks } from "../launcher/tool";
import { toCpuProfile } from "./cpu-profile";
import type { GuestFunction, Place } from "./profile";
import { Sampler } from "./sampler";
import { toTables } from "./tables";

export function startProfiler(file: string, output: Output): ToolHooks {
  const sampler = new Sampler();
  const marks = new Marks(new Trail(sampler.cells));
  return {
    attach: (context) => marks.attach(context),
    finish() {
      const profile = { ...sampler.stop(), places: marks.places };
      output.writeError(toTables(profile));
      writeFileSync(file, JSON.stringify(toCpuProfile(profile)));
    },
  };
}

/** Gives each function and statement a mark, and the probe that leaves it on the trail. */
class Marks {
  /** By mark. Zero is no mark. */
  readonly places: (Place | undefined)[] = [undefined];
  /** By position, so that text that is loaded again is the same function. */
  private readonly functions = new Map<string, GuestFunction>();
  private readonly marks = new WeakMap<Node, number>();
  private readonly lastInLoop = new WeakMap<Node, TrailStepProbe>();

  constructor(private readonly trail: Trail) {}

  attach({ instrumentation, stack }: Context): void {
    stack.addState((saved?: number | number[]) => this.trail.exchange(saved));
    instrumentation.attach("root", (root) => {
      const mark = this.markOfRoot(root as RootNode);
      return mark === undefined ? undefined : new TrailCallProbe(this.trail, mark);
    });
    instrumentation.attach("statement", (statement) => this.probeFor(statement));
  }

  private markOfRoot(root: RootNode): number | undefined {
    if (this.marks.has(root)) return this.marks.get(root);
    const section = sectionOf(root);
    if (section === undefined) return undefined;
    const key = `${section.source.path} ${section} ${root.name}`;
    if (!this.functions.has(key)) this.functions.set(key, { name: nameOf(root), section });
    return this.addMark(root, this.functions.get(key)!, section);
  }

  private probeFor(statement: Node): Probe | undefined {
    const section = statement.getSourceSection();
    const rootMark = this.markOfRoot(statement.getRoot()!);
    if (section === undefined || rootMark === undefined) return undefined;
    const mark = this.addMark(statement, this.places[rootMark]!.owner, section);
    const probe = new TrailStepProbe(this.trail, mark);
    const loopMark = this.markOfLoopAround(statement);
    if (loopMark !== undefined) {
      // The last statement of a body hands the time back to its loop, for the condition.
      const previous = this.lastInLoop.get(loopMark.loop);
      if (previous !== undefined) previous.markAfter = 0;
      probe.markAfter = loopMark.mark;
      this.lastInLoop.set(loopMark.loop, probe);
    }
    return probe;
  }

  /** The nearest statement or root around `statement`, if a loop lies between the two. */
  private markOfLoopAround(statement: Node): { loop: Node; mark: number } | undefined {
    let loop: Node | undefined;
    for (let node = statement.getParent()!; ; node = node.getParent()!) {
      if (node instanceof LoopNode) loop ??= node;
      const mark = this.marks.get(node);
      if (mark !== undefined) return loop && { loop, mark };
    }
  }

  private addMark(node: Node, owner: GuestFunction, section: SourceSection): number {
    const mark = this.places.push({ owner, section }) - 1;
    this.marks.set(node, mark);
    return mark;
  }
}
