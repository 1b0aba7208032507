/**
 * Patterns as regular expressions, which the engine compiles to machine code. They scan several
 * times as fast as the backtracker, try the alternatives in the same order, and cannot be stopped.
 *
 *     (%a+)=.-;     ([A-Za-z][A-Za-z]*)=[^]*?;
 */
import { ANY_BYTE, type ByteSet, END } from "./byte-sets";
import { Op, type Step } from "./steps";

/** Larger patterns are rare, and may be more than the engine will compile. */
const MAX_STEPS = 100;
const MAX_LITERAL_LENGTH = 1000;

/** Some tens of milliseconds. */
const MAX_UNSTOPPABLE_WORK = 2e7;

/** The source of an expression that means the same, if there is one. */
export function translate(steps: readonly Step[]): string | undefined {
  if (steps.length > MAX_STEPS) return undefined;
  const parts = steps.map(translateStep);
  return parts.includes(undefined) ? undefined : parts.join("");
}

function translateStep({ op, set, text, slot }: Step): string | undefined {
  switch (op) {
    case Op.Literal:
      if (text.length > MAX_LITERAL_LENGTH) return undefined;
      return text.replace(/\W/g, (char) => escape(char.charCodeAt(0)));
    case Op.Byte:
      return characterClass(set, 1);
    case Op.Run:
    case Op.Greedy:
      return `${characterClass(set, 1)}*`;
    case Op.Lazy:
      return `${characterClass(set, 1)}*?`;
    case Op.Optional:
      return `${characterClass(set, 1)}?`;
    case Op.Mark:
      return slot % 2 === 0 ? "(" : ")";
    case Op.Frontier: {
      const [inside, outside] = [characterClass(set, 1), characterClass(set, 0)];
      return set[END] === 1 ? `(?<=${outside})(?!${outside})` : `(?<!${inside})(?=${inside})`;
    }
    case Op.Again:
      return `(?:\\${slot / 2 + 1})`;
    case Op.End:
      return "$";
    case Op.Accept:
      return "";
    case Op.Balanced:
    case Op.Malformed:
      return undefined;
  }
}

/** The bytes that are in the set (1), or that are not (0). */
function characterClass(set: ByteSet, membership: 0 | 1): string {
  if (set === ANY_BYTE) return "[^]";
  let ranges = "";
  for (let byte = 0; byte < END; byte++) {
    if (set[byte] !== membership) continue;
    const first = byte;
    while (byte + 1 < END && set[byte + 1] === membership) byte++;
    ranges += `${escape(first)}-${escape(byte)}`;
  }
  return `[${ranges}]`;
}

function escape(byte: number): string {
  return `\\x${byte.toString(16).padStart(2, "0")}`;
}

/**
 * The longest subject on which the expression is sure to end soon. Each choice that a failure can
 * return to multiplies the work by the length of the subject, or by two for a `?`. A `Run` is
 * given back too, but then fails at once, so all the runs together count as one such choice.
 */
export function safeLength(steps: readonly Step[], isAnchored: boolean): number {
  const lastThatCanFail = steps.findLastIndex(({ op }) => !NEVER_FAIL.includes(op));
  const retried = steps.slice(0, lastThatCanFail + 1);
  const count = (...ops: Op[]): number => retried.filter(({ op }) => ops.includes(op)).length;
  const degree =
    (isAnchored ? 0 : 1) + count(Op.Greedy, Op.Lazy) + Math.min(1, count(Op.Run, Op.Again));
  const size = retried.reduce((sum, { text }) => sum + 1 + text.length, 1);
  const factor = 2 ** count(Op.Optional) * Math.ceil(size / 16);
  return factor > MAX_UNSTOPPABLE_WORK
    ? -1
    : (MAX_UNSTOPPABLE_WORK / factor) ** (1 / Math.max(degree, 1));
}

const NEVER_FAIL = [Op.Run, Op.Greedy, Op.Lazy, Op.Optional, Op.Mark, Op.Accept];
