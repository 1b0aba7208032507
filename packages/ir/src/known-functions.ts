/** What is known of each function, by its identity. The library and `makeClosure` fill it in. */
import type { Closure } from "./instructions";
import type { Opaque } from "./module";

/** A function in place of the answer decodes it, on first use. */
type Entry = Closure | Opaque | (() => Closure | Opaque);

const entries = new WeakMap<object, Entry>();

export function rememberFunction(fn: object, entry: Entry): void {
  entries.set(fn, entry);
}

export function recallFunction(fn: unknown): Closure | Opaque | undefined {
  const entry = entries.get(fn as object);
  if (typeof entry !== "function") return entry;
  const decoded = entry();
  if ("ir" in decoded) entries.set(fn as object, decoded);
  return decoded;
}
