import { ExplodeLoop, NeverInline } from "perigord";
import { BuiltinNode } from "../../nodes/builtin";
import type { Arguments } from "../../runtime/values";
import { mapPieces } from "./bytes";
import { type Directive, Format } from "./directives";
import { SiteCache, TextCache } from "./text-cache";

export const FORMATS = new TextCache((text) => new Format(text));

/** With one format at its site, this compiles to a plain concatenation. */
export class FormatBuiltin extends BuiltinNode {
  private readonly formats = new SiteCache(FORMATS);

  execute(args: Arguments): string {
    const format = this.formats.get(this.string(args, 1));
    const text = this.formats.isVarying ? this.fillAny(format, args) : this.fill(format, args);
    this.getContext().safepoints.noteString(text);
    return text;
  }

  @NeverInline
  private fillAny(format: Format, args: Arguments): string {
    return this.fill(format, args);
  }

  @ExplodeLoop
  private fill({ directives, after }: Format, args: Arguments): string {
    let text = "";
    for (let n = 2; n < args.length; n++) {
      if (n - 2 >= directives.length) break;
      const directive = directives[n - 2];
      text = text + directive.before + this.convert(directive, args, n);
    }
    if (directives.length + 2 > args.length) this.badArgument(args.length, "no value");
    return text + after;
  }

  private convert(directive: Directive, args: Arguments, n: number): string {
    switch (directive.kind) {
      case "string":
        return directive.string(this.string(args, n));
      case "integer":
        return directive.integer(this.number(args, n));
      case "float":
        return directive.float(this.number(args, n));
      case "char":
        return directive.char(this.number(args, n));
      case "quoted":
        return quote(this, this.string(args, n));
      case "invalid":
        return this.fail(directive.mistake!);
    }
  }
}

const ESCAPES: Readonly<Record<string, string>> = { "\r": "\\r", "\0": "\\000" };

/** @NeverInline */
export function quote(node: BuiltinNode, text: string): string {
  return `"${mapPieces(node, text, escapePiece).join("")}"`;
}

function escapePiece(piece: string): string {
  return piece.replace(/["\\\n\r\0]/g, (char) => ESCAPES[char] ?? `\\${char}`);
}
