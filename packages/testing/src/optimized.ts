import type { CompilationNote, EngineEvent, RootNode } from "perigord";
import { CheckFailure } from "./failure";
import { keepCompiled, type Session } from "./session";

export interface OptimizedOptions {
  /** Calls and allocations that may remain: parts of, or patterns for, the lines that list them. */
  readonly allow?: readonly (string | RegExp)[];
}

export type Compilation = Extract<EngineEvent, { kind: "compilation" }>;

/** A first compilation makes guesses. Code is judged once it has run and they have held. */
const MAX_ROUNDS = 8;

/**
 * Compiles a function that `run` has warmed up, and judges its code.
 */
export function checkOptimized(
  session: Session,
  root: RootNode,
  run: () => void,
  options: OptimizedOptions,
): string {
  return judge(root.name, settle(session, root, run), options);
}

/** Fails if a call or an allocation is left in the code. Returns its JavaScript. */
export function judge(
  name: string,
  compilations: readonly Compilation[],
  { allow = [] }: OptimizedOptions,
): string {
  if (compilations.length === 0) throw new CheckFailure(`${name} was not compiled.`);
  const isAllowed = (line: string): boolean =>
    allow.some((part) => (typeof part === "string" ? line.includes(part) : line.search(part) >= 0));
  const left = compilations
    .flatMap(({ notes }) => notes)
    .filter(({ kind }) => kind === "call" || kind === "allocation" || kind === "bailout")
    .map(describeNote)
    .filter((line) => !isAllowed(line));
  if (left.length > 0) {
    throw new CheckFailure(`The compiled code of ${name} still has:`, [...new Set(left)]);
  }
  return compilations.map(({ javaScript }) => javaScript).join("\n");
}

/** The last compilation of the function, for each number of arguments that it is called with. */
function settle({ events }: Session, root: RootNode, run: () => void): Compilation[] {
  keepCompiled(root);
  const latest = new Map<object, Compilation>();
  for (let round = 0; round < MAX_ROUNDS; round++) {
    events.length = 0;
    run();
    for (const event of events) {
      if (event.kind === "compilation" && event.unit.node === event.unit.root) {
        latest.set(event.unit, event);
      }
    }
    if (!events.some(({ kind }) => kind === "invalidation")) return [...latest.values()];
  }
  const reasons = events.flatMap((event) =>
    event.kind === "invalidation" ? [`${event.unit.name}: ${event.reason}`] : [],
  );
  throw new CheckFailure(`Compiled code is still being discarded after ${MAX_ROUNDS} runs:`, [
    ...new Set(reasons),
  ]);
}

function describeNote({ kind, message, node, hostLocation }: CompilationNote): string {
  const section = node?.getSourceSection();
  const where = (section ? ` at ${section}` : "") + (hostLocation ? ` (${hostLocation})` : "");
  return `${kind}${where}: ${message}`;
}
