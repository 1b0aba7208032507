import { applyOperator, isOrdinaryClass, type Operator, type PrimitiveType } from "perigord/ir";
import { isIndex } from "perigord/runtime/internal";
import { isSubclass, recall, typeOf } from "../state/facts";
import { Effects } from "../state/catalog";
import type { Path, Result } from "../state/path";
import type { Printing } from "../state/printing";
import { type Class, Constant, FALSE, Test, TRUE, UNDEFINED, type Value } from "../state/values";
import { printPure, resolve, textOf, textOfHolder } from "./expressions";
import { printResidual } from "./residual";

const NULL = new Constant(null);
const COMPARISONS: ReadonlySet<Operator> = new Set(["<", "<=", ">", ">=", "==", "!="]);
const PREFIXES: Partial<Record<Operator, string>> = { "~": "~", negate: "-", toNumber: "+" };

export function printOperator(
  printing: Printing,
  path: Path,
  operator: Operator,
  left: Value,
  right: Value,
  declared: PrimitiveType | undefined,
): Result {
  switch (operator) {
    case "!":
      return not(path, left);
    case "===":
      return isIdentical(printing, path, left, right);
    case "!==":
      return not(path, isIdentical(printing, path, left, right));
    case "==":
    case "!=": {
      const other = isNullish(right) ? left : isNullish(left) ? right : undefined;
      if (other === undefined) break;
      const test = isAbsent(path, other);
      return operator === "==" ? test : not(path, test);
    }
    case "typeof":
      return typeofValue(path, left);
    case "instanceof":
      if (right.tag !== "constant" || !isOrdinaryClass(right.value)) break;
      return isInstance(path, left, right);
    case "toNumber":
      if (typeOf(path, left) === "number") return left;
  }
  const folded = fold(operator, left, right);
  if (folded !== undefined) return folded;

  const isComparison = COMPARISONS.has(operator);
  const isHarmless = declared !== undefined;
  if (isComparison && isHarmless && left.tag !== "virtual" && right.tag !== "virtual") {
    return new Test(operator, left, right);
  }
  const text = textOfOperation(printing, path, operator, left, right);
  if (declared === "number") return printPure(printing, path, text, declared);
  // Strings and bigints can grow too long, and operators on objects may run their methods.
  const effects = isHarmless ? Effects.None : Effects.Anything;
  return printResidual(printing, path, text, effects, isComparison ? "boolean" : declared);
}

function textOfOperation(
  printing: Printing,
  path: Path,
  operator: Operator,
  left: Value,
  right: Value,
): string {
  if (operator === "delete") {
    return `delete ${textOfHolder(printing, path, left)}[${textOf(printing, path, right)}]`;
  }
  const first = textOf(printing, path, left);
  if (operator === "toText") return "`${" + first + "}`";
  const prefix = PREFIXES[operator];
  return prefix ? prefix + first : `${first} ${operator} ${textOf(printing, path, right)}`;
}

function fold(operator: Operator, left: Value, right: Value): Constant | undefined {
  if (left.tag !== "constant" || right.tag !== "constant") return undefined;
  if (!isFoldable(left.value) || !isFoldable(right.value)) return undefined;
  if (operator === "in" || operator === "delete" || operator === "instanceof") return undefined;
  // Two strings may be too long to join, which is for the program to find out.
  if (typeof left.value === "string" || typeof right.value === "string") {
    if (operator === "+") return undefined;
  }
  return new Constant(applyOperator(operator, left.value, right.value));
}

/** The result of a pure function, if its arguments are constants. */
export function foldCall({ value: fn }: Constant, args: readonly Value[]): Constant | undefined {
  if (!args.every((arg) => arg.tag === "constant" && isFoldable(arg.value))) return undefined;
  const values = args.map((arg) => (arg as Constant).value);
  return new Constant(Reflect.apply(fn as () => unknown, undefined, values));
}

function isFoldable(value: unknown): boolean {
  const type = typeof value;
  return type === "number" || type === "string" || type === "boolean" || (value ?? null) === null;
}

function isNullish(value: Value): boolean {
  return value.tag === "constant" && (value.value ?? null) === null;
}

function isAbsent(path: Path, value: Value): Value {
  if (value.tag === "constant") return isNullish(value) ? TRUE : FALSE;
  return typeOf(path, value) === undefined ? decided(path, new Test("==", value, NULL)) : FALSE;
}

/** Whether a value is truthy, if that is known. */
export function truthOf(path: Path, value: Value): boolean | undefined {
  if (value.tag === "constant") return Boolean(value.value);
  if (value.tag === "virtual") return true;
  if (value.tag === "variable") return typeof value.type === "function" ? true : undefined;
  if (value.operator === "typeof") return true;
  if (value.operator !== "!") return recall(path, value);
  const truth = truthOf(path, value.left);
  return truth === undefined ? undefined : !truth;
}

function not(path: Path, value: Value): Value {
  const truth = truthOf(path, value);
  if (truth !== undefined) return truth ? FALSE : TRUE;
  const isNegation = value.tag === "test" && value.operator === "!";
  return isNegation && typeOf(path, value.left) === "boolean"
    ? value.left
    : new Test("!", value, UNDEFINED);
}

function decided(path: Path, test: Test): Value {
  const outcome = recall(path, test);
  return outcome === undefined ? test : outcome ? TRUE : FALSE;
}

function typeofValue(path: Path, value: Value): Value {
  if (value.tag === "constant") return new Constant(typeof value.value, 0, undefined, true);
  const type = typeOf(path, value);
  if (type === undefined) return new Test("typeof", value, UNDEFINED);
  const word = typeof type === "string" ? type : type === Function ? "function" : "object";
  return new Constant(word, 0, undefined, true);
}

function isIdentical(printing: Printing, path: Path, first: Value, second: Value): Value {
  const isSwapped = first.tag === "constant";
  let left = resolve(path, isSwapped ? second : first);
  let right = resolve(path, isSwapped ? first : second);
  if (left.tag === "constant") return left.value === (right as Constant).value ? TRUE : FALSE;
  if (left.tag === "virtual" || right.tag === "virtual") {
    if (left === right) return TRUE;
    if (right.tag === "constant" || !(mayExist(printing, left) && mayExist(printing, right))) {
      return FALSE;
    }
    left = printPure(
      printing,
      path,
      `${textOf(printing, path, left)} === ${textOf(printing, path, right)}`,
      "boolean",
    );
    right = TRUE;
  }
  if (right.tag === "constant") {
    if (left.tag === "test" && left.operator === "typeof") {
      return decided(path, new Test("isType", left.left, right));
    }
    const type = typeOf(path, left);
    if (type === "boolean" && typeof right.value === type)
      return right.value ? left : not(path, left);
    const mayBeSame =
      type === undefined ||
      (typeof type === "string"
        ? typeof right.value === type
        : Object(right.value) === right.value);
    if (!mayBeSame) return FALSE;
  }
  return decided(path, new Test("===", left, right));
}

/** Whether some variable may hold the value. The frame and its arguments may exist all along. */
function mayExist({ plan }: Printing, value: Value): boolean {
  if (value.tag !== "virtual") return true;
  return value.kind === "arguments" || (value.kind === "frame" && plan.hasRealFrame);
}

function isInstance(path: Path, value: Value, tested: Constant): Value {
  const base = tested.value as Class;
  if (value.tag === "constant")
    return value.value instanceof (base as typeof Object) ? TRUE : FALSE;
  const type = typeOf(path, value);
  if (type === undefined) return decided(path, new Test("instanceof", value, tested));
  return typeof type !== "string" && isSubclass(type, base) ? TRUE : FALSE;
}

export function isArrayValue(path: Path, value: Value): Value {
  if (value.tag === "constant") return Array.isArray(value.value) ? TRUE : FALSE;
  const type = typeOf(path, value);
  if (type === undefined) return decided(path, new Test("isArray", value, UNDEFINED));
  return typeof type !== "string" && isSubclass(type, Array) ? TRUE : FALSE;
}

export function isIndexValue(path: Path, value: Value): Value {
  if (value.tag === "constant") return isIndex(value.value) ? TRUE : FALSE;
  const mayBeNumber = (typeOf(path, value) ?? "number") === "number";
  return mayBeNumber ? decided(path, new Test("isIndex", value, UNDEFINED)) : FALSE;
}
