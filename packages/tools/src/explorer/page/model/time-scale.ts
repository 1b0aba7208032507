import { floorIndex } from "./lists";
import { isTranslation, type Run } from "./run";

/** Even events in the same microsecond stand this far apart, on a scale where 1 ms is 1. */
const LEAST_STEP = 0.25;

/**
 * Maps times to positions from 0 to 1. Most of a run's events fall in a few bursts, so the gap
 * between two of them is drawn as the square root of its length. Rewrites are too many to count.
 */
export class TimeScale {
  private readonly times: number[];
  private readonly positions: number[];

  constructor({ events, report }: Run) {
    const times = events.flatMap((event) => {
      if (isTranslation(event)) return [event.time - event.milliseconds, event.time];
      return event.kind === "rewrite" ? [] : [event.time];
    });
    this.times = [0, ...times, report.milliseconds].sort((a, b) => a - b);
    let total = 0;
    const sums = this.times.map((time, index) =>
      index === 0 ? 0 : (total += LEAST_STEP + Math.sqrt(time - this.times[index - 1])),
    );
    this.positions = sums.map((sum) => sum / total);
  }

  positionOf(time: number): number {
    return interpolate(this.times, this.positions, time);
  }

  timeAt(position: number): number {
    return interpolate(this.positions, this.times, position);
  }
}

function interpolate(from: readonly number[], to: readonly number[], value: number): number {
  const index = Math.min(floorIndex(from, value), from.length - 2);
  const share = (value - from[index]) / (from[index + 1] - from[index] || 1);
  return to[index] + share * (to[index + 1] - to[index]);
}
