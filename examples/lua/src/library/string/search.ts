/** `find`, `match` and `gmatch`. */
import { ValueProfile } from "perigord";
import { BuiltinNode } from "../../nodes/builtin";
import { Builtin } from "../../runtime/functions";
import { type Arguments, isTruthy, NO_VALUES, type Result } from "../../runtime/values";
import { type Pattern, PATTERNS } from "./patterns/pattern";
import { SiteCache } from "./text-cache";
import { charge } from "./work";

export class FindBuiltin extends BuiltinNode {
  private readonly patterns = new SiteCache(PATTERNS);

  execute(args: Arguments): Result {
    const subject = this.string(args, 1);
    const text = this.string(args, 2);
    const from = startIndex(this, args, subject);
    const pattern = isTruthy(args[4]) ? undefined : this.patterns.get(text);
    if (pattern === undefined || pattern.isPlain) {
      const index = subject.indexOf(text, from);
      charge(this, (index < 0 ? subject.length : index) - from);
      return index < 0 ? undefined : [index + 1, index + text.length];
    }
    if (!pattern.find(this, subject, from)) return undefined;
    const values = pattern.allCaptures(this, subject, 2);
    values[0] = pattern.start + 1;
    values[1] = pattern.end;
    return values;
  }
}

export class MatchBuiltin extends BuiltinNode {
  private readonly patterns = new SiteCache(PATTERNS);

  execute(args: Arguments): Result {
    const subject = this.string(args, 1);
    const pattern = this.patterns.get(this.string(args, 2));
    if (!pattern.find(this, subject, startIndex(this, args, subject))) return undefined;
    return pattern.result(this, subject);
  }
}

/** The index at which the third argument says to start. */
export function startIndex(node: BuiltinNode, args: Arguments, subject: string): number {
  return args[3] === undefined ? 0 : clampedIndex(node.integer(args, 3), subject.length);
}

/** @Leaf */
export function clampedIndex(position: number, length: number): number {
  return Math.max(position < 0 ? length + position : Math.min(position - 1, length), 0);
}

export class Scan {
  from = 0;

  constructor(
    readonly subject: string,
    readonly pattern: Pattern,
  ) {}
}

export class GmatchBuiltin extends BuiltinNode {
  private readonly patterns = new SiteCache(PATTERNS);

  execute(args: Arguments): Result {
    const subject = this.string(args, 1);
    const text = this.string(args, 2);
    const given = this.patterns.get(text);
    // An anchor would end the iteration, so here "^" stands for itself.
    const pattern = given.isAnchored ? PATTERNS.get(`%${text}`) : given;
    return new Builtin("gmatch", NextMatchBuiltin, new Scan(subject, pattern));
  }
}

export class NextMatchBuiltin extends BuiltinNode {
  private readonly patterns = new ValueProfile<Pattern>();

  execute(args: Arguments): Result {
    const scan = (args[0] as Builtin).upvalue as Scan;
    const { subject, from } = scan;
    const pattern = this.patterns.profile(scan.pattern);
    if (!pattern.find(this, subject, from)) return NO_VALUES;
    scan.from = pattern.nextFrom();
    return pattern.result(this, subject);
  }
}
