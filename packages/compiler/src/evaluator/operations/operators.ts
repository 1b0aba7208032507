import { Constant, type Operand } from "../../graph/graph";
import {
  ANY,
  BIGINT,
  BOOLEAN,
  hasOnly,
  intersection,
  Kind,
  KINDS_BY_TYPEOF,
  NEVER,
  NULLISH,
  NUMBER,
  ofClass,
  ofKinds,
  REFERENCE,
  STRING,
  type Type,
} from "../../graph/types";
import {
  applyOperator,
  isOrdinaryClass,
  isValueType,
  type Operator,
  type PrimitiveType,
} from "perigord/ir";
import type { Result, State } from "../state/state";
import { FALSE, TRUE, type Value } from "../state/values";
import { computeOnBigInts, isBigInt, learnSource } from "./bigints";
import { testType, truthOf } from "./branches";
import { toOperands } from "./escape";
import { emitThrowing } from "./exceptions";
import { foldComparison, learnResult } from "./integers";
import { emitResidualCall } from "./residual-calls";

export const DECLARED_TYPES: Record<PrimitiveType, Type> = {
  number: NUMBER,
  bigint: BIGINT,
  string: STRING,
  boolean: BOOLEAN,
};

const COMPARISONS: ReadonlySet<Operator> = new Set(["<", "<=", ">", ">=", "==", "!="]);
const ON_OBJECTS: ReadonlySet<Operator> = new Set(["in", "instanceof", "delete"]);

/** What `typeof` gives for each set of kinds that decides it. */
const TYPEOF_WORDS: ReadonlyMap<number, string> = new Map(
  [...KINDS_BY_TYPEOF].map(([word, kinds]) => [kinds, word as string]),
)
  .set(Kind.Object, "object")
  .set(Kind.Null, "object");

export function evaluateOperator(
  state: State,
  operator: Operator,
  operands: readonly Value[],
  declared: PrimitiveType | undefined,
): Result {
  const left = operands[0];
  const right = operands[operands.length - 1];
  switch (operator) {
    case "!":
      return not(state, left);
    case "typeof":
      return typeOf(state, left);
    case "===":
      return isIdentical(state, left, right);
    case "!==":
      return not(state, isIdentical(state, left, right));
    case "==":
    case "!=": {
      const other = isNullish(right) ? left : isNullish(left) ? right : undefined;
      if (other === undefined) break;
      const test = testType(state, other, ofKinds(NULLISH));
      return operator === "==" ? test : not(state, test);
    }
    case "instanceof":
      if (right.tag !== "constant" || !isOrdinaryClass(right.value)) break;
      return testType(state, left, ofClass(right.value, isValueType(right.value.prototype)));
    case "in": {
      const found = hasElement(state, state.resolve(right), left);
      if (found === undefined) break;
      return found ? TRUE : FALSE;
    }
    case "toNumber":
      if (hasOnly(state.typeOf(left), Kind.Number)) return left;
      break;
    case "toText":
      if (hasOnly(state.typeOf(left), Kind.String)) return left;
  }
  return compute(state, operator, toOperands(state, operands), declared);
}

/** Whether an array has an index, if its elements are known. */
function hasElement(state: State, array: Value, key: Value): boolean | undefined {
  if (key.tag !== "constant" || typeof key.value !== "number") return undefined;
  if (array.tag === "constant") {
    return array.dimensions > 0 && Array.isArray(array.value)
      ? key.value in array.value
      : undefined;
  }
  if (array.tag !== "virtual" || array.type.class !== Array) return undefined;
  return key.value in state.touch(array).values;
}

function isNullish(value: Value): boolean {
  return value.tag === "constant" && (value.value ?? null) === null;
}

function not(state: State, value: Value): Operand {
  const truth = truthOf(state, value);
  if (typeof truth === "boolean") return truth ? FALSE : TRUE;
  return state.emit("operator", [truth], BOOLEAN, "none", "!");
}

function typeOf(state: State, value: Value): Operand {
  const word = TYPEOF_WORDS.get(state.typeOf(value).kinds);
  if (word !== undefined) return state.literal(word);
  return state.emit("operator", toOperands(state, [value]), STRING, "none", "typeof");
}

/** A borrowed object exists already, so other references may lead to it. */
function identityOf(state: State, value: Value): Value {
  if (value.tag === "virtual" && value.origin.kind === "borrowed") return value.origin.object;
  return state.resolve(value);
}

export function isIdentical(state: State, first: Value, second: Value): Operand {
  let left = identityOf(state, first);
  let right = identityOf(state, second);
  if (left.tag === "constant") [left, right] = [right, left];
  if (left.tag === "constant") return left.value === (right as Constant).value ? TRUE : FALSE;
  // Nothing else can refer to an object that has not escaped.
  if (left.tag === "virtual" || right.tag === "virtual") return left === right ? TRUE : FALSE;
  const type = state.typeOf(left);
  if (intersection(type, state.typeOf(right)).kinds === 0) return FALSE;
  if (left === right && (type.kinds & Kind.Number) === 0) return TRUE;
  const decided = foldComparison(state, "===", left, right);
  if (decided !== undefined) return decided ? TRUE : FALSE;
  if (isNullish(right)) return testType(state, left, state.typeOf(right));
  if (left.tag === "variable" && right.tag === "constant") {
    if (left.definition?.operator === "typeof") {
      const subject = state.simplify(left.definition.inputs[0]);
      return testType(state, subject, ofKinds(KINDS_BY_TYPEOF.get(right.value) ?? NEVER.kinds));
    }
    if (hasOnly(type, Kind.Boolean)) return right.value ? left : not(state, left);
  }
  return state.compute("===", toOperands(state, [left, right]), BOOLEAN);
}

function compute(
  state: State,
  operator: Operator,
  inputs: Operand[],
  declared: PrimitiveType | undefined,
): Result {
  const known = inferType(
    operator,
    inputs.map((input) => state.typeOf(input)),
  );
  const type = known ?? (declared === undefined ? undefined : DECLARED_TYPES[declared]);
  if (type === undefined || ON_OBJECTS.has(operator)) {
    const isTest = COMPARISONS.has(operator) || ON_OBJECTS.has(operator);
    return emitResidualCall(state, {
      operation: "operator",
      inputs,
      operator,
      type: isTest ? BOOLEAN : ANY,
    });
  }
  const [left, right] = inputs;
  if (known !== undefined && left.tag === "constant" && right?.tag !== "variable") {
    try {
      return new Constant(applyOperator(operator, left.value, right?.value));
    } catch {
      return emitThrowing(state, "operator", inputs, type, operator);
    }
  }
  if (type === BIGINT) {
    const areBigInts = inputs.every((input) => isBigInt(state, input));
    const result = areBigInts ? computeOnBigInts(state, operator, inputs) : undefined;
    return result ?? emitThrowing(state, "operator", inputs, type, operator);
  }
  const mayGrowTooLong = type === STRING && operator === "+";
  return mayGrowTooLong
    ? emitThrowing(state, "operator", inputs, type, operator)
    : computePure(state, operator, inputs, type);
}

function computePure(state: State, operator: Operator, inputs: Operand[], type: Type): Operand {
  const left = inputs[0];
  const right = inputs[inputs.length - 1];
  const decided = type === BOOLEAN ? foldComparison(state, operator, left, right) : undefined;
  if (decided !== undefined) return decided ? TRUE : FALSE;
  const result = state.compute(operator, inputs, type);
  if (type === NUMBER && result.tag === "variable") {
    learnResult(state, result, operator, left, right);
    learnSource(state, result, operator, [left, right]);
  }
  return result;
}

/** The type of the result, if the operands are known to be primitives that the operator accepts. */
function inferType(operator: Operator, types: Type[]): Type | undefined {
  const all = (kinds: number): boolean => types.every((type) => hasOnly(type, kinds));
  if (!all(ANY.kinds & ~(REFERENCE | Kind.Symbol))) return undefined;
  if (COMPARISONS.has(operator)) return BOOLEAN;
  if (operator === "toText") return STRING;
  if (operator === "+" && types.some((type) => hasOnly(type, Kind.String))) return STRING;
  if (all(Kind.Number | Kind.Boolean | NULLISH)) return NUMBER;
  if (all(Kind.BigInt) && operator !== ">>>" && operator !== "toNumber") return BIGINT;
  return undefined;
}
