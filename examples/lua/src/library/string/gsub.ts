import { BranchProfile, Child, detach, flatten, Leaf, NeverInline } from "perigord";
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

const MATCHES_PER_PIECE = 1024;
const BYTES_PER_PART = 64;

/** Walks over the matches in a subject, and collects the result. */
@NeverInline
export class Substitution {
  count = 0;
  /** Where the match that is being replaced lies. Lua code may use the pattern meanwhile. */
  private start = 0;
  private end = 0;
  private from = 0;
  /** The result is `done`, `recent`, and the subject from `copied` on. */
  private done = "";
  private recent = "";
  private copied = 0;

  constructor(
    private readonly node: BuiltinNode,
    private readonly subject: string,
    private readonly pattern: Pattern,
    private readonly limit: number,
  ) {}

  advance(): boolean {
    const { subject, pattern } = this;
    if (this.count >= this.limit) return false;
    if (this.count > 0 && pattern.isAnchored) return false;
    if (!pattern.find(this.node, subject, this.from)) return false;
    this.start = pattern.start;
    this.end = pattern.end;
    this.from = pattern.nextFrom();
    this.count++;
    if (this.count % MATCHES_PER_PIECE === 0) {
      this.done += compact(this.node, this.recent);
      this.recent = "";
    }
    return true;
  }

  /** Replaces the match with what a table or a function has given for it. */
  accept(value: Value): void {
    if (typeof value === "string") this.replace(value);
    else if (typeof value === "number") this.replace(numberToText(value));
    else if (isTruthy(value)) this.node.fail(`invalid replacement value (a ${typeName(value)})`);
  }

  /** Replaces every match by a template. */
  expand(template: Template): void {
    while (this.advance()) {
      let text = "";
      for (let index = 0; index < template.length; index++) {
        const part = template[index];
        text += typeof part === "string" ? part : this.captured(part);
      }
      this.replace(text);
      charge(this.node, template.length);
    }
  }

  private captured(digit: number): string | number {
    const { node, subject, pattern } = this;
    if (digit === 0) return subject.slice(this.start, this.end);
    if (digit > Math.max(pattern.captures.length, 1)) node.fail("invalid capture index");
    return pattern.capture(node, subject, digit - 1);
  }

  private replace(text: string): void {
    this.recent = this.recent + this.subject.slice(this.copied, this.start) + text;
    this.copied = this.end;
  }

  @Leaf
  result(): string {
    const { subject } = this;
    if (this.count === 0) return subject;
    const text = flatten(this.done + this.recent + subject.slice(this.copied));
    // With only one part that is not empty, the text is still a slice of the subject.
    return text.length < subject.length ? detach(text, subject.length) : text;
  }
}

/** A string built by `+` is a tree of its parts, which takes more memory than a copy of short ones. */
function compact(node: BuiltinNode, text: string): string {
  charge(node, MATCHES_PER_PIECE + text.length);
  return text.length > MATCHES_PER_PIECE * BYTES_PER_PART ? text : flatten(text);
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
    const limit = this.optionalInteger(args, 4, subject.length + 1);
    const substitution = new Substitution(this, subject, pattern, limit);
    if (typeof replacement === "string" || typeof replacement === "number") {
      this.sawText.enter();
      substitution.expand(this.templates.get(this.string(args, 3)));
    } else if (replacement instanceof LuaTable || this.hostData(args, 3) !== undefined) {
      this.sawTable.enter();
      while (substitution.advance()) {
        substitution.accept(this.lookup.execute(replacement, pattern.capture(this, subject, 0)));
      }
    } else {
      this.sawFunction.enter();
      if (!(replacement instanceof LuaFunction))
        this.badArgument(3, "string/function/table expected");
      while (substitution.advance())
        substitution.accept(first(this.ask(replacement, pattern, subject)));
    }
    const text = substitution.result();
    this.getContext().safepoints.noteString(text);
    return [text, substitution.count];
  }

  private ask(callee: LuaFunction, pattern: Pattern, subject: string): Result {
    if (pattern.captures.length <= 1) return this.call(callee, pattern.capture(this, subject, 0));
    return this.call(callee, ...pattern.allCaptures(this, subject, 0));
  }
}
