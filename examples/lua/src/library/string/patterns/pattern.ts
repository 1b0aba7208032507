import {
  detach,
  ExplodeLoop,
  filledArray,
  isCompilationConstant,
  Leaf,
  NeverInline,
} from "perigord";
import type { BuiltinNode } from "../../../nodes/builtin";
import type { Value } from "../../../runtime/values";
import { asCString } from "../directives";
import { TextCache } from "../text-cache";
import { charge } from "../work";
import { Backtracker, byteAt, NO_MATCH } from "./backtracker";
import { ANY_BYTE, type ByteSet, END } from "./byte-sets";
import { type CaptureKind, Op, parseSteps, type Step } from "./steps";
import { safeLength, translate } from "./translation";

/** Up to this length, the backtracker is done before a regular expression has started. */
export const SHORT_SUBJECT = 4;

/** Translating pays once a pattern has been used this much: a search counts 1, and 1 per 16 bytes. */
const WARM_UP = 64;

/**
 * A compiled pattern, which picks the faster of two matchers for each search. It holds the outcome
 * of its last search, so read that before running any Lua code.
 */
export class Pattern {
  readonly isAnchored: boolean;
  /** It has no special characters, so `find` looks for its text. */
  readonly isPlain: boolean;
  readonly captures: readonly CaptureKind[];
  /** The length of every match, if they all have the same. */
  private readonly fixedLength: number | undefined;
  /** The bytes at which a match can start. */
  private readonly first: ByteSet;
  /** If there is no match at the start of a search, there is none later. */
  private readonly triesOnce: boolean;
  start = 0;
  end = 0;
  private groups: RegExpExecArray | null = null;
  private readonly steps: readonly Step[];
  private readonly backtracker: Backtracker;
  private expression: RegExp | undefined = undefined;
  private safeLength = 0;
  private uncheckedLength = 0;
  private warmUpLeft = WARM_UP;

  constructor(text: string) {
    // A pattern ends at a zero byte, which is why there is %z.
    const visible = asCString(text);
    this.isAnchored = visible[0] === "^";
    this.isPlain = !/[$%(*+\-.?[^]/.test(visible);
    const { steps, captures } = parseSteps(this.isAnchored ? visible.slice(1) : visible);
    this.steps = steps;
    this.captures = Object.freeze(captures);
    this.fixedLength = fixedLengthOf(steps);
    this.first = steps[0].first;
    this.triesOnce = this.isAnchored || startsWithAnything(steps);
    this.backtracker = new Backtracker(steps[0], filledArray(2 * captures.length, 0));
  }

  /** Where to look for the match after the last one. An empty match must not be found again. */
  @Leaf
  nextFrom(): number {
    return this.end === this.start ? this.end + 1 : this.end;
  }

  /** Looks for the first match at or after the index `from`. */
  find(node: BuiltinNode, subject: string, from: number): boolean {
    return this.mayMatch(subject, from) && this.search(node, subject, from);
  }

  /** Capture number `index`, from 0. Without captures, the whole match stands for the first. */
  capture(node: BuiltinNode, subject: string, index: number): string | number {
    const kind = this.captures.length === 0 ? "text" : this.captures[index];
    if (kind === "unfinished") node.fail("unfinished capture");
    return kind === "text" ? this.capturedText(subject, index) : this.capturedPosition(index);
  }

  /** All the captures, in an array that has room for `skipped` other values before them. */
  allCaptures(node: BuiltinNode, subject: string, skipped: number): Value[] {
    return isCompilationConstant(this)
      ? this.collect(node, subject, skipped)
      : this.collectAny(node, subject, skipped);
  }

  @NeverInline
  private collectAny(node: BuiltinNode, subject: string, skipped: number): Value[] {
    return this.collect(node, subject, skipped);
  }

  /** Compiled code that knows the pattern allocates no array. */
  @ExplodeLoop
  private collect(node: BuiltinNode, subject: string, skipped: number): Value[] {
    const values = filledArray<Value>(skipped + this.captures.length, undefined);
    for (let index = 0; index < this.captures.length; index++) {
      values[skipped + index] = this.capture(node, subject, index);
    }
    return values;
  }

  /** What `match` gives. */
  result(node: BuiltinNode, subject: string): Value | Value[] {
    if (this.captures.length <= 1) return this.capture(node, subject, 0);
    return this.allCaptures(node, subject, 0);
  }

  /**
   * The regular expression to use on `length` bytes, if any. Under a limit the choice depends on
   * nothing else, so that the steps charged do not either.
   */
  private expressionFor(node: BuiltinNode, length: number): RegExp | undefined {
    if (length <= SHORT_SUBJECT) return undefined;
    const { safepoints } = node.getContext();
    if (this.warmUpLeft > 0) {
      this.warmUpLeft = safepoints.isLimited ? 0 : this.warmUpLeft - 1 - (length >> 4);
      if (this.warmUpLeft <= 0) this.translate();
    }
    if (!safepoints.isLimited || this.expression === undefined) return this.expression;
    if (length > this.safeLength) return undefined;
    // What an expression spends on backtracking is not counted, so it could outrun the clock.
    this.uncheckedLength += length;
    if (this.uncheckedLength > this.safeLength) {
      this.uncheckedLength = 0;
      safepoints.checkTime();
    }
    return this.expression;
  }

  @Leaf
  private capturedText(subject: string, index: number): string {
    return detach(this.capturedSlice(subject, index), subject.length);
  }

  private capturedSlice(subject: string, index: number): string {
    if (this.captures.length === 0) return subject.slice(this.start, this.end);
    if (this.groups !== null) return this.groups[index + 1];
    const { marks } = this.backtracker;
    return subject.slice(marks[2 * index], marks[2 * index + 1]);
  }

  @Leaf
  private capturedPosition(index: number): number {
    return this.backtracker.marks[2 * index] + 1;
  }

  /** Where only one place is tried, as by a lexer or on a single byte, most searches end here. */
  @Leaf
  private mayMatch(subject: string, from: number): boolean {
    if (from > subject.length) return false;
    const isOnePlace = this.triesOnce || (from + 1 === subject.length && this.first[END] === 0);
    return !isOnePlace || this.first[byteAt(subject, from)] === 1;
  }

  @NeverInline
  private search(node: BuiltinNode, subject: string, from: number): boolean {
    const expression = this.expressionFor(node, subject.length - from);
    if (expression === undefined) {
      this.groups = null;
      const last = this.triesOnce ? from : subject.length;
      this.start = this.backtracker.search(node, subject, from, last);
      this.end = this.backtracker.end;
    } else {
      expression.lastIndex = from;
      this.start = this.run(expression, subject, from);
      this.end = expression.lastIndex;
    }
    const isFound = this.start !== NO_MATCH;
    if (isFound || !this.isAnchored) charge(node, (isFound ? this.end : subject.length) - from);
    return isFound;
  }

  /** Gives the start of the match. `test` allocates nothing, so it is used wherever it tells enough. */
  private run(expression: RegExp, subject: string, from: number): number {
    if (this.captures.length === 0 && (this.triesOnce || this.fixedLength !== undefined)) {
      if (!expression.test(subject)) return NO_MATCH;
      return this.triesOnce ? from : expression.lastIndex - this.fixedLength!;
    }
    this.groups = expression.exec(subject);
    return this.groups === null ? NO_MATCH : this.groups.index;
  }

  private translate(): void {
    const source = this.captures.every((kind) => kind === "text")
      ? translate(this.steps)
      : undefined;
    if (source === undefined) return;
    this.expression = new RegExp(source, this.triesOnce ? "y" : "g");
    this.safeLength = safeLength(this.steps, this.triesOnce);
  }
}

export const PATTERNS = new TextCache((text) => new Pattern(text));

function fixedLengthOf(steps: readonly Step[]): number | undefined {
  let length = 0;
  for (const { op, text } of steps) {
    if (op === Op.Byte) length++;
    else if (op === Op.Literal) length += text.length;
    else if (op !== Op.Mark && op !== Op.Frontier && op !== Op.End && op !== Op.Accept)
      return undefined;
  }
  return length;
}

/** After a leading `.*` or `.-`, the rest has been tried everywhere. */
function startsWithAnything(steps: readonly Step[]): boolean {
  const { op, set } = steps.find((step) => step.op !== Op.Mark)!;
  const repeats = op === Op.Greedy || op === Op.Lazy || op === Op.Run;
  return repeats && set === ANY_BYTE && steps.every((step) => step.op !== Op.Again);
}
