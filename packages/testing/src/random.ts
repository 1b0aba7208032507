/** A seeded source of choices: a counter, passed through a 32-bit mixing function. */
export class Random {
  constructor(private state: number) {}

  /** A whole number from 0 up to, but not including, `bound`. */
  below(bound: number): number {
    let bits = (this.state = (this.state + 0x9e3779b9) | 0);
    bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) % bound;
  }

  oneIn(odds: number): boolean {
    return this.below(odds) === 0;
  }

  pick<T>(choices: readonly T[]): T {
    return choices[this.below(choices.length)];
  }

  /** Up to `most` results of `make`. */
  some<T>(most: number, make: () => T): T[] {
    return Array.from({ length: this.below(most + 1) }, make);
  }

  /** Runs one of the choices, each as often as its weight says. */
  weighted<T>(...choices: readonly (readonly [weight: number, make: () => T])[]): T {
    let rest = this.below(choices.reduce((total, [weight]) => total + weight, 0));
    return choices.find(([weight]) => (rest -= weight) < 0)![1]();
  }
}
