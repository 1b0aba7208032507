/** The arguments of decorators, which must be known without running the program. */
import { ts } from "ts-morph";
import { suggest } from "../diagnostics/suggest";
import type { Written } from "../model/node";
import type { Reader } from "./reader";
import { locate, skipParentheses } from "./syntax";

function reportNotConstant(reader: Reader, at: ts.Node, expected: string): void {
  const message = "The generator reads decorators without running them, and cannot work this out.";
  reader.report("notConstant", at, message, `Write ${expected} here.`);
}

/** The properties of an options object, all of which must be among `known`. */
export function readOptions(
  reader: Reader,
  argument: ts.Expression | undefined,
  known: readonly string[],
): Map<string, ts.Expression> {
  const options = new Map<string, ts.Expression>();
  if (argument === undefined) return options;
  const literal = skipParentheses(argument);
  if (!ts.isObjectLiteralExpression(literal)) {
    reportNotConstant(reader, argument, "an object literal");
    return options;
  }
  for (const property of literal.properties) {
    const name = property.name && "text" in property.name ? property.name.text : undefined;
    if (name !== undefined && !known.includes(name)) {
      const fix = suggest(name, known, `The options are ${known.join(", ")}.`);
      reader.report("notConstant", property.name!, `There is no option "${name}".`, fix);
    } else if (name !== undefined && ts.isPropertyAssignment(property)) {
      options.set(name, property.initializer);
    } else if (ts.isShorthandPropertyAssignment(property)) {
      options.set(property.name.text, property.name);
    } else {
      reportNotConstant(reader, property, "`name: value`");
    }
  }
  return options;
}

export function readElements(reader: Reader, list: ts.Expression | undefined): ts.Expression[] {
  if (list === undefined) return [];
  const literal = skipParentheses(list);
  if (ts.isArrayLiteralExpression(literal) && !literal.elements.some(ts.isSpreadElement)) {
    return [...literal.elements];
  }
  reportNotConstant(reader, list, "an array literal without spreads");
  return [];
}

export function stringValue({ checker }: Reader, expression: ts.Expression): string | undefined {
  // Asking for a literal's type would make the checker resolve the whole decorator call.
  if (ts.isStringLiteralLike(expression)) return expression.text;
  const type = checker.getTypeAtLocation(expression);
  return type.isStringLiteral() ? type.value : undefined;
}

export function readString(reader: Reader, expression: ts.Expression): string | undefined {
  const value = stringValue(reader, expression);
  if (value === undefined) reportNotConstant(reader, expression, "a string literal");
  return value;
}

export function readStrings(reader: Reader, list: ts.Expression | undefined): Written<string>[] {
  return readElements(reader, list).flatMap((element) => {
    const value = readString(reader, element);
    return value === undefined ? [] : [{ value, at: locate(element) }];
  });
}

export function readNumber(
  reader: Reader,
  expression: ts.Expression | undefined,
): Written<number> | undefined {
  if (expression === undefined) return undefined;
  const type = reader.checker.getTypeAtLocation(expression);
  if (type.isNumberLiteral()) return { value: type.value, at: locate(expression) };
  reportNotConstant(reader, expression, "a number, or a constant that is one,");
  return undefined;
}

export function readFlag(reader: Reader, expression: ts.Expression | undefined): boolean {
  if (expression === undefined || expression.kind === ts.SyntaxKind.FalseKeyword) return false;
  if (expression.kind !== ts.SyntaxKind.TrueKeyword) {
    reportNotConstant(reader, expression, "true or false");
  }
  return true;
}
