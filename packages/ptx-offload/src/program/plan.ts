/** Everything that is decided before a launch, from the loop to a typed program. */
import { Refusal } from "perigord/ptx-offload/loops";
import { proveIndependence } from "../analysis/independence";
import { inferRanges } from "../analysis/infer-ranges";
import { boundTrips } from "../analysis/trips";
import type { Range } from "../builtins/ranges";
import type { Kernel } from "../kernel/kernel";
import type { Nest } from "../kernel/nest";
import { optimize } from "../kernel/optimize";
import { type Specialization, specialize } from "../kernel/specialize";
import { lower } from "./lower";
import type { Program } from "./program";

const MAX_REMEMBERED = 8;
/** What a loop of unknown length is taken to run. */
const GUESSED_TRIPS = 64;
/** A counter that can go this far is not what ends its loop. */
const IMPLAUSIBLE_TRIPS = 2 ** 30;

interface Analysis {
  readonly program: Program;
  /** For each array, the elements that may be written. */
  readonly written: readonly (Range | undefined)[];
  readonly workPerRow: number;
}

/** It holds for any number of rows from the first, up to the kernel's count. */
export type Plan = Specialization & Analysis;

export class Planner {
  /** By the kernel's JSON. A loop mostly runs again with the same sizes. */
  private readonly analyses = new Map<string, Analysis | Refusal>();

  constructor(private readonly nest: Nest) {}

  /** Spreads as many levels as are independent, up to `dimensions`. Throws a `Refusal` if none is. */
  plan(args: unknown[], rows: number, dimensions: number): Plan {
    for (let levels = Math.min(dimensions, this.nest.levels.length); ; levels--) {
      try {
        const specialization = specialize(this.nest, levels, args, rows);
        return { ...specialization, ...this.analyse(specialization.kernel) };
      } catch (error) {
        if (levels === 1 || !(error instanceof Refusal)) throw error;
      }
    }
  }

  private analyse(kernel: Kernel): Analysis {
    const { analyses } = this;
    const key = JSON.stringify(kernel);
    if (!analyses.has(key)) {
      if (analyses.size === MAX_REMEMBERED) analyses.clear();
      analyses.set(key, analyse(kernel));
    }
    const analysis = analyses.get(key)!;
    if (analysis instanceof Refusal) throw analysis;
    return analysis;
  }
}

function analyse(specialized: Kernel): Analysis | Refusal {
  try {
    const kernel = optimize(specialized);
    const facts = inferRanges(kernel);
    const written = proveIndependence(kernel, facts);
    const trips = boundTrips(kernel, facts);
    const program = lower(kernel, facts, trips);
    return { program, written, workPerRow: estimateWork(program, kernel.counts, trips) };
  } catch (error) {
    if (error instanceof Refusal) return error;
    throw error;
  }
}

/** Roughly how many operations one row takes. */
function estimateWork({ blocks }: Program, counts: number[], trips: Map<number, number>): number {
  let work = 1;
  for (const { steps, loops } of blocks) {
    const lengths = loops.map((header) => trips.get(header) ?? 1);
    const likely = lengths.map((length) => (length < IMPLAUSIBLE_TRIPS ? length : GUESSED_TRIPS));
    work += likely.reduce((product, length) => product * length, steps.length);
  }
  return counts.slice(1).reduce((product, count) => product * count, work);
}
