/**
 * V8 does not optimize a function of more than 60 KB of bytecode. So in a large unit, runs of
 * statements become functions of their own, called on the spot. V8 moves just the variables that
 * cross from one to another into the closure's context; the rest stay in registers.
 */
import { fragmentsOf, type Statement } from "./statements";

/** The sizes are in characters of source, each of which makes up to two thirds of a byte of bytecode. */
const MAX_FUNCTION_SIZE = 84_000;
const PART_SIZE = 16_000;
const OVERHEAD = 12;
const PART_CALL_SIZE = 100;

interface Sized {
  readonly statement: Statement;
  readonly size: number;
}

export function splitIfLarge(body: readonly Statement[]): readonly Statement[] {
  const isLarge = total(body.map((statement) => measure(statement, Infinity))) > MAX_FUNCTION_SIZE;
  return isLarge ? shrink(body, PART_SIZE).map(({ statement }) => statement) : body;
}

function total(items: readonly Sized[]): number {
  return items.reduce((sum, { size }) => sum + size, 0);
}

/** Measures a statement, once the bodies inside it have been shrunk to the limit. */
function measure(statement: Statement, limit: number): Sized {
  let size = fragmentsOf(statement).reduce((sum, { code }) => sum + code.text.length, OVERHEAD);
  if (statement.kind !== "compound") return { statement, size };
  const clauses = statement.clauses.map(({ head, body }) => {
    const items = shrink(body, limit);
    size += total(items);
    return { head, body: items.map((item) => item.statement) };
  });
  return { statement: { ...statement, clauses }, size };
}

function shrink(body: readonly Statement[], limit: number): Sized[] {
  let items = body.map((statement) => measure(statement, limit));
  while (total(items) > limit) {
    const parts: Statement[][] = [];
    let room = 0;
    for (const { statement, size } of items) {
      if (size > room) {
        parts.push([]);
        room = limit;
      }
      parts.at(-1)!.push(statement);
      room -= size;
    }
    items = parts.map((body) => ({ statement: { kind: "part", body }, size: PART_CALL_SIZE }));
  }
  return items;
}
