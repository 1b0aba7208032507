import type { BuiltinNode } from "../../../nodes/builtin";
import { charge, WORK_PER_STEP } from "../work";
import { ANY_BYTE, END } from "./byte-sets";
import { Op, type Step } from "./steps";

export const NO_MATCH = -1;

/** Runs a chain of steps. It can match any pattern, needs no preparation, and can be stopped. */
export class Backtracker {
  /** Where the last match ended. */
  end = 0;
  private work = 0;

  /** `marks` receives the positions of the captures. */
  constructor(
    private readonly head: Step,
    readonly marks: number[],
  ) {}

  /** The start of the first match that begins between `from` and `last`. */
  search(node: BuiltinNode, subject: string, from: number, last: number): number {
    const { head } = this;
    const { first } = head;
    this.work = 0;
    for (let start = from; start <= last; start++) {
      if (first[byteAt(subject, start)] === 0) continue;
      this.end = this.match(node, subject, start, head);
      if (this.end !== NO_MATCH) return start;
    }
    return NO_MATCH;
  }

  /** Where the chain from `step` ends, if it matches at `at`. */
  private match(node: BuiltinNode, subject: string, at: number, step: Step): number {
    if (++this.work >= WORK_PER_STEP) {
      charge(node, this.work);
      this.work = 0;
    }
    for (; ; step = step.next) {
      const { set, next } = step;
      switch (step.op) {
        case Op.Byte:
          if (set[byteAt(subject, at++)] === 0) return NO_MATCH;
          break;
        case Op.Run:
          at = this.endOfRun(subject, at, step);
          break;
        case Op.Mark:
          this.marks[step.slot] = at;
          break;
        case Op.Accept:
          return at;
        case Op.Literal:
          at = this.endOfText(subject, at, step.text);
          if (at === NO_MATCH) return NO_MATCH;
          break;
        case Op.Greedy:
          for (let stop = this.endOfRun(subject, at, step); stop >= at; stop--) {
            if (next.first[byteAt(subject, stop)] === 0) continue;
            const end = this.match(node, subject, stop, next);
            if (end !== NO_MATCH) return end;
          }
          return NO_MATCH;
        case Op.Lazy:
          for (; ; at++, this.work++) {
            const byte = byteAt(subject, at);
            const end = next.first[byte] === 0 ? NO_MATCH : this.match(node, subject, at, next);
            if (end !== NO_MATCH || set[byte] === 0) return end;
          }
        case Op.Optional:
          if (set[byteAt(subject, at)] === 1) {
            const end = this.match(node, subject, at + 1, next);
            if (end !== NO_MATCH) return end;
          }
          break;
        case Op.End:
          if (at !== subject.length) return NO_MATCH;
          break;
        case Op.Balanced:
          at = this.endOfBalanced(subject, at, step.text);
          if (at === NO_MATCH) return NO_MATCH;
          break;
        case Op.Frontier:
          if (set[at === 0 ? END : subject.charCodeAt(at - 1)] === 1) return NO_MATCH;
          if (set[byteAt(subject, at)] === 0) return NO_MATCH;
          break;
        case Op.Again:
          at = this.endOfText(
            subject,
            at,
            subject.slice(this.marks[step.slot], this.marks[step.slot + 1]),
          );
          if (at === NO_MATCH) return NO_MATCH;
          break;
        case Op.Malformed:
          return node.fail(step.text);
      }
    }
  }

  private endOfRun(subject: string, from: number, { set }: Step): number {
    const { length } = subject;
    let at = set === ANY_BYTE ? length : from;
    while (at < length && set[subject.charCodeAt(at)] === 1) at++;
    this.work += at - from;
    return at;
  }

  private endOfText(subject: string, from: number, text: string): number {
    if (from + text.length > subject.length) return NO_MATCH;
    this.work += text.length;
    for (let index = 0; index < text.length; index++) {
      if (subject.charCodeAt(from + index) !== text.charCodeAt(index)) return NO_MATCH;
    }
    return from + text.length;
  }

  private endOfBalanced(subject: string, from: number, pair: string): number {
    const open = pair.charCodeAt(0);
    const close = pair.charCodeAt(1);
    if (byteAt(subject, from) !== open) return NO_MATCH;
    let depth = 1;
    let at = from + 1;
    for (; depth > 0 && at < subject.length; at++) {
      const byte = subject.charCodeAt(at);
      if (byte === close) depth--;
      else if (byte === open) depth++;
    }
    this.work += at - from;
    return depth === 0 ? at : NO_MATCH;
  }
}

export function byteAt(subject: string, index: number): number {
  return index < subject.length ? subject.charCodeAt(index) : END;
}
