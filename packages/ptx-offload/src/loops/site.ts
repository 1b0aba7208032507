/**
 * The run-time side of one gate. In `auto` it times the loop on the CPU, a slice at a time, and asks
 * for a launch only once the loop has taken, or is about to take, so long that loading the offloader
 * and starting threads cannot cost a tenth of it. The offloader weighs each launch from there on.
 */
import { OffloadSite } from "perigord/compiler";
import { isHostStackOverflow, type Node } from "perigord/runtime/internal";
import { type CountedLoop, type Counting, countIterations } from "./counted-loop";
import type { Launcher, OfferedLoop, Offloader, Timing } from "./offloader";

declare const performance: { now(): number };

/** In milliseconds. A shorter run cannot repay a launch. */
export const SHORTEST_RUN = 0.2;
const SLICE = 2;
/** By now V8 has optimized the loop, so that its pace predicts something. */
const WARM_UP = 40;
/** Ten times what loading the offloader, planning a large kernel and warming up threads can cost. */
const WORTH_WAKING = 2000;
/** Time that is still to come counts this much more, since a launch wins part of it back. */
const WEIGHT_OF_REST = 4;
/** Of runs that are too short, one is timed in about this long. */
const TIMING_SPACING = 0.1;
/** An upper bound on the time of one instruction. */
const SLOWEST_INSTRUCTION = 2e-6;
const FEWEST_ITERATIONS = 2;
/** Below this, even a quick look would show in the time of a nest with short inner loops. */
const FEWEST_ROWS = 8;
const MOST_PATIENCE = 4096;
const LONGEST_GRANT = 2 ** 30;
/** Launches that get no further than this are tried ever more rarely. */
const LITTLE_PROGRESS = 16;

const LAUNCH = -1;
const REST_OF_RUN = 0;

/** Loads the offloader when it is first needed. */
export class LazyOffloader {
  loaded: Offloader | undefined = undefined;

  constructor(private readonly create: () => Offloader) {}

  load(): Offloader {
    return (this.loaded ??= this.create());
  }
}

/** A loop's time counts over all the units that it is compiled into. */
const TIMINGS = new WeakMap<Node, Timing>();

export class Site extends OffloadSite {
  /** How far the limit must be from the counter for `look` to be called. */
  readonly minimumDistance: number;
  /** After `launch`, the header's parameters; for the counter, how far it has moved. */
  values: unknown[] = [];

  private readonly counting: Counting;
  private readonly position: number;
  private readonly fewest: number;
  private readonly timing: Timing;
  private launcher: Launcher | undefined = undefined;
  private owesExplanation: boolean;
  /** This many runs, of up to `shortDistance` each, are let through without a look. */
  private patience = 0;
  private shortDistance = 0;
  private misses = 0;
  private followsToSkip = 0;
  /** The slice that is being timed, and how many iterations will be left after it. */
  private readonly slice = { start: 0, length: 0, counterAfter: NaN, countAfter: NaN };
  /** Sums over the recent slices, in which older ones fade, and the paces of the last two. */
  private readonly recent = { time: 0, iterations: 0, paces: [0, 0] };

  constructor(
    { counting, position, body }: CountedLoop,
    isNest: boolean,
    private readonly offered: OfferedLoop,
    private readonly offloader: LazyOffloader,
    private readonly withLimits: (launcher: Launcher) => Launcher = (launcher) => launcher,
  ) {
    super();
    const { reporter, mode } = offered;
    const size = [...body.blocks].reduce((sum, block) => sum + block.instructions.length, 0);
    const worthwhile = isNest
      ? FEWEST_ROWS
      : Math.ceil(SHORTEST_RUN / (size * SLOWEST_INSTRUCTION));
    this.counting = counting;
    this.position = position;
    this.fewest = mode === "auto" ? Math.max(worthwhile, FEWEST_ITERATIONS) : FEWEST_ITERATIONS;
    this.owesExplanation = mode === "auto" && reporter.isHeard;
    const admitted = this.owesExplanation ? FEWEST_ITERATIONS : this.fewest;
    this.minimumDistance = (admitted - 1) * Math.abs(counting.step) - counting.slack;
    const fresh = { spent: 0, retryAt: WARM_UP, perIteration: 0, isFresh: false };
    this.timing = TIMINGS.get(reporter.loop) ?? fresh;
    TIMINGS.set(reporter.loop, this.timing);
  }

  /** How many iterations the CPU is to run before the next look: 0 for all, or -1 to launch. */
  look(counter: number, limit: number): number {
    if (this.patience > 0 && Math.abs(limit - counter) <= this.shortDistance) {
      this.patience--;
      return REST_OF_RUN;
    }
    return this.lookClosely(counter, limit);
  }

  /** This is a method of its own, so that V8 inlines only the quick part of `look`. */
  private lookClosely(counter: number, limit: number): number {
    try {
      return this.offered.mode === "auto"
        ? this.decide(counter, countIterations(this.counting, counter, limit))
        : LAUNCH;
    } catch (error) {
      if (isHostStackOverflow(error)) return REST_OF_RUN;
      throw error;
    }
  }

  /** `args` are those of the offered graph. Gives what `look` does, but never -1. */
  launch(limit: number, ...args: unknown[]): number {
    const start = args[this.position] as number;
    const count = countIterations(this.counting, start, limit);
    let done = 0;
    try {
      this.launcher ??= this.withLimits(this.offloader.load().prepare(this.offered));
      if (this.owesExplanation) this.launcher.explain(args, count);
      else done = this.launcher.launch(args, count, this.timing);
    } catch (error) {
      if (!isHostStackOverflow(error)) throw error;
    }
    this.owesExplanation = false;
    const distance = done * this.counting.step;
    this.values = args;
    args[this.position] = distance;

    this.misses = done === count || done > LITTLE_PROGRESS ? 0 : this.misses + 1;
    if (done === count) return REST_OF_RUN;
    const pause = Math.min(2 ** Math.max(this.misses - 1, 0), LONGEST_GRANT);
    if (this.offered.mode === "auto") {
      this.followsToSkip = pause - 1;
      return this.startSlice(start + distance, count - done);
    }
    // A pause that is longer than this run spreads over the next ones.
    this.patience = Math.floor(pause / count / 4);
    this.shortDistance = LONGEST_GRANT;
    return pause < count - done ? pause : REST_OF_RUN;
  }

  private decide(counter: number, count: number): number {
    if (this.owesExplanation) return LAUNCH;
    const { timing, slice, recent } = this;
    timing.isFresh = counter === slice.counterAfter && count === slice.countAfter;
    slice.counterAfter = NaN;
    if (timing.isFresh) {
      const time = performance.now() - slice.start;
      timing.spent += time;
      recent.time = 0.75 * recent.time + time;
      recent.iterations = 0.75 * recent.iterations + slice.length;
      recent.paces = [time / slice.length, recent.paces[0]];
      timing.perIteration = recent.time / recent.iterations;
    } else if (this.offloader.loaded?.holdsArrays && this.followsToSkip-- <= 0) {
      return LAUNCH;
    }
    const remaining = timing.perIteration * count;
    if (remaining >= SHORTEST_RUN) {
      // One slow slice may only mean that the process was not running.
      const atLeast = timing.spent + WEIGHT_OF_REST * Math.min(...recent.paces) * count;
      if (timing.spent >= timing.retryAt && atLeast >= WORTH_WAKING) return LAUNCH;
    } else if (timing.isFresh) {
      const whole = count + slice.length;
      return this.letThrough(TIMING_SPACING / (timing.perIteration * whole), 2 * whole);
    }
    return this.startSlice(counter, count);
  }

  /** Has the rest of this run, and the next `runs` of up to `count` iterations, pass without a look. */
  private letThrough(runs: number, count: number): number {
    this.patience = Math.min(Math.floor(runs), MOST_PATIENCE);
    this.shortDistance = count * Math.abs(this.counting.step);
    return REST_OF_RUN;
  }

  private startSlice(counter: number, count: number): number {
    const { slice, timing, recent } = this;
    const wanted =
      recent.iterations === 0 ? this.fewest / FEWEST_ROWS : SLICE / timing.perIteration;
    // Enough must be left for the gate to let the loop in again.
    const length = Math.min(Math.ceil(wanted), count - this.fewest, LONGEST_GRANT);
    if (!(length >= 1)) return this.letThrough(MOST_PATIENCE, count);
    slice.length = length;
    slice.counterAfter = counter + length * this.counting.step;
    slice.countAfter = count - length;
    slice.start = performance.now();
    return length;
  }
}
