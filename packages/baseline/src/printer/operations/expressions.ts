/** Values as text. A virtual object is allocated when its text is asked for. */
import { nameHint } from "perigord/ir";
import { isFieldName } from "perigord/runtime/internal";
import { typeOf } from "../state/facts";
import type { Path } from "../state/path";
import { type Printing, START_OVER } from "../state/printing";
import { bitsInUse } from "../state/temporaries";
import {
  type Class,
  type Constant,
  elementsIn,
  type Test,
  type Type,
  type Value,
  type Variable,
  type Virtual,
} from "../state/values";

const IDENTIFIER = /^[A-Za-z_$][\w$]*$/;

/** The text of a value, which can stand as the operand of any operator. */
export function textOf(printing: Printing, path: Path, value: Value): string {
  switch (value.tag) {
    case "variable":
      value.isUsed = true;
      return value.name;
    case "constant":
      return printing.pool.refer(value.value, value.isLiteral);
    case "test":
      return `(${textOfTest(printing, path, value, true)})`;
    default:
      return allocate(printing, path, value);
  }
}

export function textOfAll(printing: Printing, path: Path, values: readonly Value[]): string {
  let text = "";
  for (let index = 0; index < values.length; index++) {
    text += (index === 0 ? "" : ", ") + textOf(printing, path, values[index]);
  }
  return text;
}

/** A condition that is truthy just when the test has the given outcome. */
export function textOfTest(printing: Printing, path: Path, test: Test, holds: boolean): string {
  const { operator, left, right } = test;
  if (operator === "!" && left.tag === "test" && left.operator !== "typeof") {
    return textOfTest(printing, path, left, !holds);
  }
  const subject = textOf(printing, path, left);
  const equality = holds ? "===" : "!==";
  switch (operator) {
    case "!":
      return holds ? `!${subject}` : `!!${subject}`;
    case "typeof":
      return `typeof ${subject}`;
    case "isType":
      return `typeof ${subject} ${equality} ${textOf(printing, path, right)}`;
    case "isArray":
      return `${holds ? "" : "!"}${printing.pool.refer(Array.isArray)}(${subject})`;
    case "isIndex": {
      const isNatural = `(${subject} & 0x7fffffff) ${equality} ${subject}`;
      if (typeOf(path, left) === "number") return isNatural;
      return `typeof ${subject} ${equality} "number" ${holds ? "&&" : "||"} ${isNatural}`;
    }
    case "instanceof": {
      const type = (right as Constant).value as Class;
      const test = printing.pool.bind(
        printing.catalog.classTest(type),
        () => `is${nameHint(type)}`,
      );
      return `${holds ? "" : "!"}${test}(${subject})`;
    }
    case "===":
      return `${subject} ${equality} ${textOf(printing, path, right)}`;
    default: {
      const text = `${subject} ${operator} ${textOf(printing, path, right)}`;
      return holds ? text : `!(${text})`;
    }
  }
}

/** What follows an object to name one of its properties, as in `.length` or `[t1]`. */
export function textOfAccess(printing: Printing, path: Path, key: Value): string {
  if (key.tag === "constant" && typeof key.value === "string") {
    const isName = key.isLiteral ? IDENTIFIER.test(key.value) : isFieldName(key.value);
    if (isName) return `.${key.value}`;
  }
  return `[${textOf(printing, path, key)}]`;
}

/** The text of a value that a property access follows. */
export function textOfHolder(printing: Printing, path: Path, value: Value): string {
  const text = textOf(printing, path, value);
  return value.tag === "constant" && typeof value.value === "number" ? `(${text})` : text;
}

/** A variable for the result of the present instruction, which is none of the set `reserved`. */
export function newResult(
  printing: Printing,
  path: Path,
  type: Type | undefined,
  reserved: number = 0,
): Variable {
  const live = path.call.method.liveness.across(path.position);
  return printing.temporaries.allocate(bitsInUse(path, live) | reserved, type);
}

/** Prints an expression that has no effects. It is dropped again if nothing uses its result. */
export function printPure(printing: Printing, path: Path, text: string, type?: Type): Variable {
  const result = newResult(printing, path, type);
  printing.listing.statement(path, `${result.name} = ${text};`, result);
  return result;
}

/** A virtual array that has escaped is from then on the variable that holds it. */
export function resolve(path: Path, value: Value): Value {
  if (value.tag !== "virtual" || value.kind !== "array") return value;
  return elementsIn(path.heap, value) === undefined ? value.home! : value;
}

function allocate(printing: Printing, path: Path, object: Virtual): string {
  switch (object.kind) {
    case "box":
      return `new ${printing.pool.refer(object.type)}(${textOfAll(printing, path, object.parts)})`;
    case "array": {
      const elements = elementsIn(path.heap, object);
      const home = textOf(printing, path, object.home!);
      if (elements === undefined) return home;
      const text = textOfAll(printing, path, elements);
      printing.listing.statement(path, `${home} = [${text}];`);
      path.heap = { array: object, elements: undefined, rest: path.heap };
      return home;
    }
    case "arguments":
      printing.argsEscape = true;
      return "args";
    case "frame":
      if (printing.plan.hasRealFrame) return "frame";
      printing.plan.hasRealFrame = true;
      throw START_OVER;
    default:
      // The function that makes the closure stays a call from now on, so that the closure is real.
      object.closure!.maker.leaksClosure = true;
      throw START_OVER;
  }
}
