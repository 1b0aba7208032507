/**
 * Shrinks an interpreter for as long as it fails. An edit replaces a fragment by the simplest of
 * its sort, or by a fragment inside it:
 *
 *     try { a = b + 1; } finally { … }    ▶    a = b + 1;    ▶    a = b;
 *
 * Each attempt needs the generator and a new process, so edits are tried many at a time, the
 * largest first. Those that keep the failure are then tried together.
 */
import {
  code,
  type Edits,
  type Fragment,
  mentions,
  print,
  type Printed,
  type Sort,
} from "./fragment";

const BATCH_SIZE = 40;

const SIMPLEST: Record<Sort, string[]> = {
  number: ["1"],
  text: ['""'],
  rope: ['""', "world.huge"],
  test: ["true", "false"],
  value: ["1"],
  statement: [""],
};

/** The names that loops, closures and `catch` clauses bind. */
const BOUND_NAMES = /\b(i|x|error|label)\d+\b/g;

interface Edit {
  readonly from: Fragment;
  readonly to: Fragment;
  readonly saving: number;
}

/** The nearest fragments of a sort inside this one that need no name which is bound in between. */
function movable({ fragment, children }: Printed, sort: Sort): Printed[] {
  const own = fragment.parts.filter((part) => typeof part === "string").join(" ");
  const bound = own.match(BOUND_NAMES) ?? [];
  return children
    .flatMap((child) => (child.fragment.sort === sort ? [child] : movable(child, sort)))
    .filter(({ text }) => !bound.some((name) => mentions(text, name)));
}

function editsIn(printed: Printed): Edit[] {
  const { fragment: from, text, children } = printed;
  const edits = (from.alternatives ?? []).map((to) => ({ from, to, saving: text.length }));
  if (from.sort !== undefined && text.trim() !== "") {
    for (const simplest of SIMPLEST[from.sort]) {
      if (simplest !== text) edits.push({ from, to: code`${simplest}`, saving: text.length });
    }
    for (const inner of movable(printed, from.sort)) {
      const saving = text.trim().length - inner.text.trim().length;
      if (saving > 0 && inner.text.trim() !== "") edits.push({ from, to: inner.fragment, saving });
    }
  }
  return [...edits, ...children.flatMap(editsIn)];
}

/** `fail` tells for each of some printed interpreters whether it still fails. */
export function shrink(module: Fragment, fail: (texts: string[]) => boolean[]): string {
  let accepted: Edits = new Map();
  const extended = (edits: readonly Edit[]): Edits =>
    new Map([...accepted, ...edits.toReversed().map(({ from, to }) => [from, to] as const)]);
  const textAfter = (edits: readonly Edit[]): string => print(module, extended(edits)).text;

  for (let hasShrunk = true; hasShrunk;) {
    hasShrunk = false;
    const pending = editsIn(print(module, accepted)).sort((a, b) => b.saving - a.saving);
    while (pending.length > 0) {
      const present = textAfter([]);
      const batch: Edit[] = [];
      while (pending.length > 0 && batch.length < BATCH_SIZE) {
        const edit = pending.shift()!;
        if (!accepted.has(edit.from) && textAfter([edit]).length < present.length) batch.push(edit);
      }
      const verdicts = fail(batch.map((edit) => textAfter([edit])));
      const harmless = batch.filter((_, index) => verdicts[index]);
      if (harmless.length === 0) continue;
      const prefixes = harmless.map((_, index) => harmless.slice(0, index + 1));
      const longest = Math.max(0, fail(prefixes.map(textAfter)).lastIndexOf(true));
      accepted = extended(prefixes[longest]);
      pending.unshift(...harmless.slice(longest + 2));
      hasShrunk = true;
    }
  }
  return textAfter([]);
}
