/**
 * JavaScript source as a type of its own. A string can become code only as a checked identifier or
 * as a quoted literal, so no guest text can be mistaken for code.
 */
export class Code {
  private constructor(readonly text: string) {}

  /** The tag of a template whose holes are code or whole numbers. */
  static of(this: void, strings: TemplateStringsArray, ...holes: (Code | number)[]): Code {
    let text = strings[0];
    for (let index = 0; index < holes.length; index++) {
      const hole = holes[index];
      text += (typeof hole === "number" ? hole : hole.text) + strings[index + 1];
    }
    return new Code(text);
  }

  static join(parts: readonly Code[], separator: ", " | "\n" | " || " = ", "): Code {
    return new Code(parts.map((part) => part.text).join(separator));
  }

  static isIdentifier(name: string): boolean {
    return /^[A-Za-z_$][\w$]*$/.test(name);
  }

  static identifier(name: string): Code {
    if (!Code.isIdentifier(name)) throw new Error(`Not an identifier: ${JSON.stringify(name)}`);
    return new Code(name);
  }

  static operator(symbol: string): Code {
    if (!/^([-+*/%&|^<>=!]+|in|instanceof)$/.test(symbol))
      throw new Error(`Not an operator: ${symbol}`);
    return new Code(symbol);
  }

  static literal(value: string | number | boolean | null | undefined): Code {
    if (typeof value === "string") return new Code(JSON.stringify(value));
    if (Object.is(value, -0)) return new Code("(-0)");
    return new Code(typeof value === "number" && value < 0 ? `(${value})` : String(value));
  }

  static template(hole: Code): Code {
    return new Code("`${" + hole.text + "}`");
  }

  indented(levels: number): Code {
    return new Code("  ".repeat(levels) + this.text);
  }
}

export const js = Code.of;
