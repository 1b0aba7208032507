import { BranchProfile, Child, NeverInline } from "perigord";
import { createGetNode } from "../../generated/factories.gen";
import { BuiltinNode } from "../../nodes/builtin";
import type { GetNode } from "../../nodes/dispatch/get";
import { LuaFunction } from "../../runtime/functions";
import { LuaTable } from "../../runtime/table";
import {
  type Arguments,
  first,
  isTruthy,
  numberToText,
  type Result,
  typeName,
  type Value,
} from "../../runtime/values";
import { type Pattern, PATTERNS } from "./patterns/pattern";
import { SiteCache, TextCache } from "./text-cache";
import { charge } from "./work";

/** Plain text, and the digits of `%0` to `%9`. */
export type Template = readonly (string | number)[];

export const TEMPLATES = new TextCache(parseTemplate);

function parseTemplate(text: string): Template {
  const parts = text.split(/%([^]?)/).map((part, index) => {
    if (index % 2 === 0) return part;
    // A "%" at the end escapes the zero byte that ends a string in C.
    return /\d/.test(part) ? Number(part) : part || "\0";
  });
  return parts.filter((part) => part !== "");
}

export const MATCHES_PER_PIECE = 1024;

/** Walks over the matches in a subject, and collects the result. */
export class Substitution {
  count = 0;
  /** Where the match that is being replaced lies. Lua code may use the pattern meanwhile. */
  start = 0;
  end = 0;
  private from = 0;
  /** The result is `done`, `recent`, and the subject from `copied` on. */
  private done = "";
  private recent = "";
  private copied = 0;

  constructor(
    private readonly node: BuiltinNode,
    readonly subject: string,
    readonly pattern: Pattern,
    private readonly limit: number,
  ) {}

  advance(): boolean {
    const { subject, pattern } = this;
    if (this.count >= this.limit || this.from > subject.length) return false;
    if (!pattern.find(this.node, subject, this.from)) return false;
    this.start = pattern.start;
    this.end = pattern.end;
    this.from = this.end === this.start ? this.end + 1 : this.end;
    this.count++;
    if (this.count % MATCHES_PER_PIECE === 0) {
      this.done += flatten(this.node, this.recent);
      this.recent = "";
    }
    return true;
  }

  replace(text: string): void {
    this.recent = this.recent + this.subject.slice(this.copied, this.start) + text;
    this.copied = this.end;
  }

  result(): string {
    return this.done + this.recent + this.subject.slice(this.copied);
  }
}

/**
 * A string built by `+` is a tree of its parts, which takes far more memory than a copy of them.
 * @NeverInline
 */
export function flatten(node: BuiltinNode, text: string): string {
  charge(node, MATCHES_PER_PIECE + text.length);
  return [text.slice(0, 1), text.slice(1)].join("");
}

export class GsubBuiltin extends BuiltinNode {
  @Child private lookup: GetNode = createGetNode(0);
  private readonly patterns = new SiteCache(PATTERNS);
  private readonly templates = new SiteCache(TEMPLATES);
  private readonly sawText = new BranchProfile();
  private readonly sawTable = new BranchProfile();
  private readonly sawFunction = new BranchProfile();

  execute(args: Arguments): Result {
    const subject = this.string(args, 1);
    const pattern = this.patterns.get(this.string(args, 2));
    const replacement = args[3];
    const wanted = this.optionalInteger(args, 4, subject.length + 1);
    const limit = pattern.isAnchored ? Math.min(wanted, 1) : wanted;
    if (typeof replacement === "string" || typeof replacement === "number") {
      this.sawText.enter();
      const template = this.templates.get(this.string(args, 3));
      const substitution = new Substitution(this, subject, pattern, limit);
      return [this.expand(substitution, template), substitution.count];
    }
    if (!(replacement instanceof LuaTable || replacement instanceof LuaFunction)) {
      this.badArgument(3, "string/function/table expected");
    }
    const substitution = new Substitution(this, subject, pattern, limit);
    while (substitution.advance()) {
      const value = this.ask(replacement, pattern, subject);
      if (typeof value === "string") substitution.replace(value);
      else if (typeof value === "number") substitution.replace(numberToText(value));
      else if (isTruthy(value)) this.fail(`invalid replacement value (a ${typeName(value)})`);
    }
    return [substitution.result(), substitution.count];
  }

  private ask(replacement: LuaTable | LuaFunction, pattern: Pattern, subject: string): Value {
    if (replacement instanceof LuaTable) {
      this.sawTable.enter();
      return this.lookup.execute(replacement, pattern.capture(this, subject, 0));
    }
    this.sawFunction.enter();
    if (pattern.captures.length <= 1)
      return first(this.call(replacement, pattern.capture(this, subject, 0)));
    return first(this.call(replacement, ...pattern.allCaptures(this, subject, 0)));
  }

  @NeverInline
  private expand(substitution: Substitution, template: Template): string {
    while (substitution.advance()) {
      let text = "";
      for (let index = 0; index < template.length; index++) {
        const part = template[index];
        text += typeof part === "string" ? part : this.captured(substitution, part);
      }
      substitution.replace(text);
      charge(this, template.length);
    }
    return substitution.result();
  }

  private captured({ subject, pattern, start, end }: Substitution, digit: number): string | number {
    if (digit === 0) return subject.slice(start, end);
    if (digit > Math.max(pattern.captures.length, 1)) this.fail("invalid capture index");
    return pattern.capture(this, subject, digit - 1);
  }
}
