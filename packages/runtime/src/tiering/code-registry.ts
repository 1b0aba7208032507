/**
 * Lets compiled code be collected. Code is listed in each assumption that it relies on, and many of
 * those hold for good, so it would outlive its function. A `WeakRef` is no help: it keeps its
 * target until the program yields to the event loop, and guest programs do not.
 *
 * So now and then all code is put to sleep: taken off those lists and out of its unit's entry. The
 * next call of a unit wakes it, if its assumptions still hold. Code that is not called stays
 * reachable only from its own function.
 */
import type { InstalledCode } from "./installed-code";
import type { Unit } from "./units";

export class CodeRegistry {
  /** Code leaves this set as it is discarded, since it holds on to guest values. */
  private readonly awake = new Set<InstalledCode>();
  private readonly asleep = new WeakMap<Unit, InstalledCode>();
  private wokenCount = 0;

  /** `capacity` is the least number of codes that are awake before all are put to sleep. */
  constructor(private readonly capacity: number) {}

  /** Installs new code. */
  add(code: InstalledCode): void {
    // Each unit that was woken raises the capacity, so that code in use is seldom put to sleep.
    if (this.awake.size >= this.capacity + 2 * this.wokenCount) this.putAllToSleep();
    code.attach(this.awake);
  }

  /** Installs the unit's sleeping code, if it has some that is still right. */
  wake(unit: Unit): boolean {
    const code = this.asleep.get(unit);
    this.asleep.delete(unit);
    if (code === undefined || !code.attach(this.awake)) return false;
    this.wokenCount++;
    return true;
  }

  private putAllToSleep(): void {
    for (const code of this.awake) {
      code.sleep();
      this.asleep.set(code.unit, code);
    }
    this.wokenCount = 0;
  }
}
