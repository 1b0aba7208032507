/** When code moves up a tier. Heat counts calls and loop iterations. */
export interface Thresholds {
  /** The heat at which a function gets baseline code, and that of one run of a loop. */
  readonly baseline: number;
  readonly baselineLoop: number;
  /** The same for optimized code. */
  readonly optimize: number;
  readonly optimizeLoop: number;
  /** The heat that a unit must gain after a discard, until that has happened a few times. */
  readonly reoptimize: number;
  /** Baseline code reports its heat after so many calls or iterations. */
  readonly reportEvery: number;
  /** Whether the baseline tier scales these by a unit's size and by how the run has gone. */
  readonly isAdaptive: boolean;
}

/** The heat of a call or an iteration in the IR evaluator, which is far slower than the interpreter. */
export const EVALUATED_HEAT = 16;

export const DEFAULT_THRESHOLDS: Thresholds = {
  baseline: 50,
  baselineLoop: 300,
  optimize: 1_000_000,
  optimizeLoop: 100_000,
  reoptimize: 250_000,
  reportEvery: 250,
  isAdaptive: true,
};

/** For a run that is to check or to offload its hot code, whether or not that pays. */
export const EAGER_THRESHOLDS: Thresholds = {
  baseline: 50,
  baselineLoop: 300,
  optimize: 1000,
  optimizeLoop: 5000,
  reoptimize: 1000,
  reportEvery: 50,
  isAdaptive: false,
};

/** The thresholds of the modes for testing. */
export function thresholdsAt(baseline: number, optimize: number): Thresholds {
  return {
    baseline,
    baselineLoop: baseline,
    optimize,
    optimizeLoop: optimize,
    reoptimize: optimize,
    reportEvery: 1,
    isAdaptive: false,
  };
}
