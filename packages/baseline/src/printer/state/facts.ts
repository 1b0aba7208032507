/** What a path knows of its values: from their declarations, and from the last few branches. */
import type { Path } from "./path";
import {
  asPrimitiveType,
  type Class,
  type Constant,
  isSame,
  type Test,
  type Type,
  type Value,
} from "./values";

/** Tests are repeated by neighbouring specializations, so a short memory is enough. */
const REMEMBERED_BRANCHES = 8;

export function typeOf(path: Path, value: Value): Type | undefined {
  if (value.tag === "virtual") return value.type;
  if (value.tag === "test") return value.operator === "typeof" ? "string" : "boolean";
  if (value.tag === "constant") return asPrimitiveType(typeof value.value);
  if (value.type !== undefined) return value.type;
  let facts = path.facts;
  for (let age = 0; facts !== undefined && age < REMEMBERED_BRANCHES; age++, facts = facts.rest) {
    const { test, holds } = facts.first;
    if (!holds || test.left !== value) continue;
    if (test.operator === "isType") return asPrimitiveType((test.right as Constant).value);
    if (test.operator === "isIndex") return "number";
  }
  return undefined;
}

/** The outcome of a test, if an earlier branch has decided it. */
export function recall(path: Path, test: Test): boolean | undefined {
  let facts = path.facts;
  for (let age = 0; facts !== undefined && age < REMEMBERED_BRANCHES; age++, facts = facts.rest) {
    const { test: earlier, holds } = facts.first;
    if (earlier.left !== test.left) continue;
    if (earlier.operator === test.operator && isSame(earlier.right, test.right)) return holds;
    if (holds && earlier.operator === "instanceof") {
      const outcome = decideForInstance((earlier.right as Constant).value as Class, test);
      if (outcome !== undefined) return outcome;
    }
  }
  return undefined;
}

/** The outcome of a test of an instance of `type`, or of a subclass. */
function decideForInstance(type: Class, { operator, right }: Test): boolean | undefined {
  if (right.tag !== "constant") return undefined;
  if (operator === "isType") return asPrimitiveType(right.value) === undefined ? undefined : false;
  if (operator === "===") return Object(right.value) === right.value ? undefined : false;
  if (operator !== "instanceof") return undefined;
  const other = right.value as Class;
  return isSubclass(type, other) || (isSubclass(other, type) ? undefined : false);
}

export function isSubclass(type: Class, base: Class): boolean {
  return type === base || Object.prototype.isPrototypeOf.call(base.prototype, type.prototype);
}
