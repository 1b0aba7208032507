/**
 * JavaScript source as a type of its own. A string can become code only as a checked identifier or
 * as a quoted literal, so no guest text can be mistaken for code.
 */
export class JsText {
  private constructor(readonly text: string) {}

  /** The tag of a template whose holes are code or whole numbers. */
  static of(this: void, strings: TemplateStringsArray, ...holes: (JsText | number)[]): JsText {
    let text = strings[0];
    for (let index = 0; index < holes.length; index++) {
      const hole = holes[index];
      text += (typeof hole === "number" ? hole : hole.text) + strings[index + 1];
    }
    return new JsText(text);
  }

  static join(parts: readonly JsText[], separator: ", " | "\n" | " || " = ", "): JsText {
    return new JsText(parts.map((part) => part.text).join(separator));
  }

  static isIdentifier(name: string): boolean {
    return /^[A-Za-z_$][\w$]*$/.test(name);
  }

  static identifier(name: string): JsText {
    if (!JsText.isIdentifier(name)) throw new Error(`Not an identifier: ${JSON.stringify(name)}`);
    return new JsText(name);
  }

  static operator(symbol: string): JsText {
    if (!/^([-+*/%&|^<>=!]+|in|instanceof)$/.test(symbol))
      throw new Error(`Not an operator: ${symbol}`);
    return new JsText(symbol);
  }

  static literal(value: string | number | boolean | null | undefined): JsText {
    if (typeof value === "string") return new JsText(JSON.stringify(value));
    if (Object.is(value, -0)) return new JsText("(-0)");
    return new JsText(typeof value === "number" && value < 0 ? `(${value})` : String(value));
  }

  static template(hole: JsText): JsText {
    return new JsText("`${" + hole.text + "}`");
  }

  indented(levels: number): JsText {
    return new JsText("  ".repeat(levels) + this.text);
  }
}

export const js = JsText.of;
