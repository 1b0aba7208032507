/**
 * Leaving printed code. An exit only names its snapshot: one statement at the function's end passes
 * all the variables, so the code does not grow as the exits times the locals.
 */
import type { InlinedCall, Path } from "../state/path";
import type { ExitReason, Printing } from "../state/printing";
import { forEachLive } from "../state/temporaries";
import type { Value } from "../state/values";

const FORCED_EXITS_PER_CALL = 0.2;

function markUsed(value: Value): void {
  if (value.tag === "variable") value.isUsed = true;
}

export function isSuspension(reason: ExitReason): boolean {
  return reason === "suspended" || reason === "suspended guest";
}

/** The registers that an exit restores. */
export function liveAt(
  { method }: InlinedCall,
  position: number,
  reason: ExitReason,
): readonly number[] {
  return isSuspension(reason) ? method.liveness.across(position) : method.liveness.before(position);
}

/** The statements that hand the present instruction to the interpreter. */
export function textOfExit(printing: Printing, path: Path, reason: ExitReason): string {
  const { call, position, heap } = path;
  forEachLive(path, liveAt(call, position, reason), markUsed);
  const snapshot = { call, registers: path.registers.slice(), position, heap, reason };
  return `exit = ${printing.snapshots.push(snapshot) - 1}; break body;`;
}

/** Ends a path. */
export function exit(printing: Printing, path: Path, reason: ExitReason): Path[] {
  printing.listing.finish(path, textOfExit(printing, path, reason));
  return [];
}

/** Call this before relying on the tree or an assumption, which a call may have changed. */
export function exitIfStale(printing: Printing, path: Path): void {
  if (!path.mayBeStale) return;
  printing.listing.statement(path, `if (stale?.yes) { ${textOfExit(printing, path, "stale")} }`);
  path.mayBeStale = false;
  const { stress, pool, listing } = printing;
  if (stress?.chance(FORCED_EXITS_PER_CALL)) {
    const isTaken = `${pool.refer(stress)}.chance(${pool.refer(stress.next() ** 2)})`;
    listing.statement(path, `if (${isTaken}) { ${textOfExit(printing, path, "stress")} }`);
  }
}
