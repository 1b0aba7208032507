import type { EventKind } from "./report";

/** What a page keeps at most. These bound its size, and the memory that recording takes. */
export interface Limits {
  readonly events: Readonly<Record<EventKind, number>>;
  /** Rewrites of one node, or reports on one loop, so that it cannot crowd out the others. */
  readonly eventsPerNode: number;
  readonly codeCharacters: number;
  readonly sourceCharacters: number;
  readonly trees: number;
  readonly nodes: number;
}

export const LIMITS: Limits = {
  events: {
    rewrite: 50_000,
    baseline: 10_000,
    compilation: 5000,
    invalidation: 5000,
    exit: 20_000,
    bailout: 1000,
    kernel: 1000,
    offload: 10_000,
    refusal: 1000,
  },
  eventsPerNode: 200,
  codeCharacters: 16_000_000,
  sourceCharacters: 8_000_000,
  trees: 50_000,
  nodes: 400_000,
};

/** Guest text in a name, a message or a value may be of any length. Both ends of a path matter. */
export function shorten(text: string, length: number = 400): string {
  if (text.length <= length) return text;
  return `${text.slice(0, length / 2)}...${text.slice(-length / 2)}`;
}

export function leftOut(count: number, what: string): string[] {
  return count === 0 ? [] : [`${what} (${count.toLocaleString("en")})`];
}
