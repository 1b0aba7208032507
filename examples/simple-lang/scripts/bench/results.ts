/** What a run of the benchmarks finds. `--json` writes a `Report`, and the chart is drawn from it. */
import { geometricMean } from "perigord/bench";

export const PHASES = ["peak", "first", "process"] as const;
export type Phase = (typeof PHASES)[number];

/** Milliseconds, or ratios of them. */
export type Times = Record<Phase, number>;

export type Rival = "twin" | "peer";

export interface Result {
  readonly name: string;
  /** The name of the folder that holds the program. */
  readonly folder: string;
  readonly ours: Times;
  readonly twin: Times;
  readonly peer?: Times;
}

export interface Report {
  readonly node: string;
  readonly processor: string;
  readonly flags: readonly string[];
  readonly results: readonly Result[];
}

export function byPhase(figure: (phase: Phase) => number): Times {
  return { peak: figure("peak"), first: figure("first"), process: figure("process") };
}

/** The geometric mean of our time over the rival's, in the programs that it ran. */
export function meanRatios(results: readonly Result[], rival: Rival): Times | undefined {
  const shared = results.filter((result) => result[rival] !== undefined);
  if (shared.length === 0) return undefined;
  return byPhase((phase) =>
    geometricMean(shared.map((result) => result.ours[phase] / result[rival]![phase])),
  );
}
