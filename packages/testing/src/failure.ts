import { inspect } from "node:util";

/** What the checks of this package throw. */
export class CheckFailure extends Error {
  override readonly name = "CheckFailure";

  constructor(summary: string, details: readonly string[] = []) {
    super([summary, ...details].join("\n  "));
  }
}

/** A value on one line. Guest values often lead to their whole context, so it stops early. */
export function showValue(value: unknown): string {
  return inspect(value, { depth: 1, breakLength: Infinity, compact: true });
}
