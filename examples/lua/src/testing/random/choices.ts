import { RandomGenerator } from "../../library/math/random";

export type Weighted<T> = readonly [weight: number, make: () => T];

/** A seeded source of choices. */
export class Choices {
  private readonly generator = new RandomGenerator();

  constructor(seed: number) {
    this.generator.seed(seed);
  }

  /** A whole number from 0 up to, but not including, `bound`. */
  below(bound: number): number {
    return Math.floor(this.generator.next() * bound);
  }

  oneIn(odds: number): boolean {
    return this.below(odds) === 0;
  }

  pick<T>(options: readonly T[]): T {
    return options[this.below(options.length)];
  }

  /** Up to `most` results of `make`. */
  some<T>(most: number, make: () => T): T[] {
    return Array.from({ length: this.below(most + 1) }, make);
  }

  /** Runs one of the options, each as often as its weight says. */
  weighted<T>(...options: readonly Weighted<T>[]): T {
    let rest = this.below(options.reduce((total, [weight]) => total + weight, 0));
    return options.find(([weight]) => (rest -= weight) < 0)![1]();
  }
}
