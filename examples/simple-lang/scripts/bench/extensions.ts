import { Source } from "perigord";
import { Lexer, type TokenKind } from "../../src/parser/lexer";

// prettier-ignore
const ADDED_BUILTINS = new Set([
  "floatArray", "float32Array", "intArray", "toFloat", "toInt", "abs", "floor", "min", "max",
  "sqrt", "exp", "log", "sin", "cos", "pow",
]);
const OPERAND_ENDS = new Set<TokenKind>(["name", "integer", "string", ")", "]"]);

/** Something in the program that standard SimpleLanguage, and so a peer, lacks. */
export function findExtension(text: string): string | undefined {
  const defined = new Set<string>();
  const called = new Set<string>();
  let previous: TokenKind = "end";
  for (const lexer = new Lexer(new Source("", text)); lexer.kind !== "end";) {
    const { kind, text: spelling } = lexer;
    if (kind === "float") return "floats";
    if (kind === "%") return "%";
    if (kind === "-" && !OPERAND_ENDS.has(previous)) return "unary -";
    lexer.advance();
    if (kind === "name" && lexer.kind === "(" && previous !== ".") {
      (previous === "function" ? defined : called).add(spelling);
    }
    previous = kind;
  }
  return [...called].find((name) => ADDED_BUILTINS.has(name) && !defined.has(name));
}
