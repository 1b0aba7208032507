/** Everything that is decided before a launch, from the loop to a typed program. */
import { Refusal } from "perigord/ptx-offload/loops";
import { proveIndependence } from "../analysis/independence";
import { inferRanges } from "../analysis/infer-ranges";
import { boundStores, boundTrips } from "../analysis/trips";
import type { Range } from "../builtins/ranges";
import type { Nest } from "../kernel/nest";
import { optimize } from "../kernel/optimize";
import { Memory, type Request, type Specialization, specialize } from "../kernel/specialize";
import { lower } from "./lower";
import type { Program } from "./program";

const MAX_REMEMBERED = 8;
/** What a loop of unknown length is taken to run. */
const GUESSED_TRIPS = 64;
/** A counter that can go this far is not what ends its loop. */
const IMPLAUSIBLE_TRIPS = 2 ** 30;

/** What an array of terms may hold in one launch. */
const MAX_TERMS = 2 ** 22;

interface Analysis {
  readonly program: Program;
  /** For each of the guest's arrays, the elements that may be written. */
  readonly written: readonly (Range | undefined)[];
  /** For each array of terms or records, how many elements each owner has. Otherwise 0. */
  readonly widths: readonly number[];
  readonly workPerRow: number;
  /** How many numbers a row may leave for the host to add. */
  readonly termsPerRow: number;
}

/** It holds for any number of rows from the first, up to the kernel's count. */
export type Plan = Specialization & Analysis;

/** How many of a plan's rows fit in one launch, wherever that runs. */
export function maxRowsOf({ kernel, termsPerRow }: Plan): number {
  return Math.min(kernel.counts[0], Math.floor(MAX_TERMS / termsPerRow));
}

export class Planner {
  /** By the kernel's JSON. A loop mostly runs again with the same sizes. */
  private readonly analyses = new Map<string, Analysis | Refusal>();
  private readonly memory = new Memory();

  constructor(private readonly nest: Nest) {}

  /** Spreads as many levels as are independent, up to `dimensions`. Throws a `Refusal` if none is. */
  plan(request: Request): Plan {
    try {
      return this.planWidest(request);
    } catch (error) {
      if (!request.ordersSums || !(error instanceof Refusal)) throw error;
      // Sums that cannot be added in order may yet be of integers.
      return { ...this.planWidest({ ...request, ordersSums: false }), guessesWholeSums: false };
    }
  }

  private planWidest(request: Request): Plan {
    for (let dimensions = Math.min(request.dimensions, this.nest.levels.length); ; dimensions--) {
      try {
        const specialization = specialize(this.nest, this.memory, { ...request, dimensions });
        return { ...specialization, ...this.analyse(specialization) };
      } catch (error) {
        if (dimensions === 1 || !(error instanceof Refusal)) throw error;
      }
    }
  }

  private analyse(specialization: Specialization): Analysis {
    const { analyses } = this;
    const key = JSON.stringify(specialization.kernel);
    if (!analyses.has(key)) {
      if (analyses.size === MAX_REMEMBERED) analyses.clear();
      analyses.set(key, analyse(specialization));
    }
    const analysis = analyses.get(key)!;
    if (analysis instanceof Refusal) throw analysis;
    return analysis;
  }
}

function analyse({ kernel: specialized, origins, obstacle }: Specialization): Analysis | Refusal {
  try {
    const kernel = optimize(specialized);
    const facts = inferRanges(kernel);
    if (![...facts.ends.values()].some(({ kind }) => kind === "finish")) return obstacle;
    const written = proveIndependence(kernel, facts, origins);
    const trips = boundTrips(kernel, facts);
    const program = lower(kernel, facts, trips);
    const workPerRow = estimateWork(program, kernel.counts, trips);
    const terms = kernel.arrays.map(({ kind }, array) =>
      kind === "terms" ? boundStores(kernel, facts, trips, array) : 0,
    );
    const widths = kernel.arrays.map(({ kind, length }, array) =>
      kind === "record" ? length : terms[array],
    );
    const termsPerIteration = terms.reduce((sum, count) => sum + count, 0);
    const termsPerRow = kernel.counts.slice(1).reduce((all, each) => all * each, termsPerIteration);
    if (2 * termsPerRow > MAX_TERMS) {
      const store = kernel.values.findIndex(
        (each) => each.kind === "store" && terms[each.array] > 0,
      );
      return new Refusal("one iteration may add too many floats to a sum", origins[store]);
    }
    return { program, written, widths, workPerRow, termsPerRow };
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
