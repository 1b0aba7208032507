/** Reading and writing properties: of constants, of virtual objects, and of everything else. */
import {
  classNamed,
  fixedProperty,
  memberOf,
  type Opcode,
  readReadonly,
  valueTypeFields,
} from "perigord/ir";
import { type Frame, Node } from "perigord/runtime/internal";
import { typeOf } from "../state/facts";
import { Effects } from "../state/catalog";
import type { Path, Result } from "../state/path";
import type { Printing } from "../state/printing";
import { type Class, Constant, UNDEFINED, type Value, type Virtual } from "../state/values";
import { elementsOf, storeElement } from "./arrays";
import { exit } from "./exits";
import { printPure, resolve, textOf, textOfAccess, textOfHolder } from "./expressions";
import { printResidual, printStore, requireInOperation } from "./residual";

type Key = string | number | symbol;

const { getPrototypeOf, hasOwn, isFrozen } = Object;

/** The methods of arrays and strings that take no function, and so run no other code. */
const LEAF_METHODS: ReadonlyMap<unknown, ReadonlySet<unknown>> = new Map([
  ["Array", new Set(["at", "concat", "fill", "includes", "indexOf", "pop", "push", "slice"])],
  [
    "String",
    new Set(
      Object.getOwnPropertyNames(String.prototype).filter((name) => !name.startsWith("replace")),
    ),
  ],
]);

/** A getter or a setter that an access has turned out to be a call of. */
export class Accessor {
  constructor(readonly callee: Constant) {}
}

/** `declaredClass` is the name of the class that the object of a method is declared with. */
export function getProperty(
  printing: Printing,
  path: Path,
  opcode: Opcode,
  given: Value,
  key: Value,
  declaredClass?: unknown,
): Result | Accessor {
  const object = resolve(path, given);
  const name = constantKey(key);
  if (name !== undefined) {
    const known = foldProperty(printing, path, object, name);
    if (known !== undefined) return known;
  }
  const access = textOfAccess(printing, path, key);
  const text = textOfHolder(printing, path, object) + access;
  if (opcode === "getter") return printResidual(printing, path, text, Effects.Anything);
  const expected = opcode === "method" ? expectedMethod(printing, declaredClass, name) : undefined;
  if (expected !== undefined && object.tag === "variable" && path.slowPath !== undefined) {
    const isExpected = `${text} === ${textOf(printing, path, expected)}`;
    requireInOperation(printing, path, isExpected, false);
    return expected;
  }
  if (object.tag === "constant" && (object.value ?? null) === null) {
    return printResidual(printing, path, text, Effects.None);
  }
  const isLength = name === "length" && typeOf(path, object) === "string";
  const value = printPure(printing, path, text, isLength ? "number" : undefined);
  if (opcode === "method" && key.tag === "constant") {
    const isLeaf = LEAF_METHODS.get(declaredClass)?.has(name) ?? false;
    value.origin = { receiver: given, access, isLeaf, effects: printing.effects };
  }
  return value;
}

/** The method of the class that an object is declared with, if that is sure to be inlined. */
function expectedMethod(
  { catalog }: Printing,
  declaredClass: unknown,
  name: Key | undefined,
): Constant | undefined {
  if (typeof declaredClass !== "string" || name === undefined) return undefined;
  const type = classNamed(declaredClass) as Class | undefined;
  const found = type && inherit(type, name);
  if (!(found instanceof Constant) || type!.prototype instanceof Node) return undefined;
  return catalog.calleeOf(found)?.method.ir.alwaysInline ? found : undefined;
}

export function setProperty(
  printing: Printing,
  path: Path,
  opcode: Opcode,
  given: Value,
  key: Value,
  value: Value,
): Result | Accessor {
  const name = constantKey(key);
  if (storeElement(printing, path, given, name, value)) return UNDEFINED;
  if (given.tag === "constant" && isObject(given.value)) {
    if (given.dimensions > 0) return exit(printing, path, "write");
    if (name !== undefined) {
      const { setter, field } = memberOf(getPrototypeOf(given.value), name);
      if (setter !== undefined) return new Accessor(new Constant(setter));
      if (field !== undefined && field.role !== "final") return exit(printing, path, "write");
    }
  }
  const place = textOfHolder(printing, path, given) + textOfAccess(printing, path, key);
  const text = `${place} = ${textOf(printing, path, value)}`;
  if (opcode === "setter") return printResidual(printing, path, text, Effects.Anything);
  if (given.tag === "constant" && isFrozen(given.value)) {
    return printResidual(printing, path, text, Effects.Writes);
  }
  printStore(printing, path, `${text};`);
  return UNDEFINED;
}

function isObject(value: unknown): value is object {
  return typeof value === "object" && value !== null;
}

function constantKey(key: Value): Key | undefined {
  if (key.tag !== "constant") return undefined;
  const { value } = key;
  const isKey = typeof value === "string" || typeof value === "number" || typeof value === "symbol";
  return isKey ? value : undefined;
}

function foldProperty(
  printing: Printing,
  path: Path,
  object: Value,
  name: Key,
): Value | Accessor | undefined {
  if (object.tag === "constant") return foldConstant(path, object, name);
  if (object.tag === "virtual") return foldVirtual(printing, path, object, name);
  // Only a new object is known to have exactly its class. An array's methods are called by name.
  const type = object.tag === "variable" ? object.type : undefined;
  return typeof type === "function" && type !== Array ? inherit(type, name) : undefined;
}

function foldVirtual(
  printing: Printing,
  path: Path,
  object: Virtual,
  name: Key,
): Value | Accessor | undefined {
  const elements = elementsOf(path, object);
  if (elements !== undefined) {
    if (name === "length") return new Constant(elements.length);
    if (typeof name === "number") return elements[name] ?? UNDEFINED;
  } else if (object.kind === "box") {
    const index = valueTypeFields(object.type)!.indexOf(name as string);
    if (index >= 0) return object.parts[index];
  } else if (object.kind === "frame") {
    if (name === FRAME_ROOT) return new Constant(printing.unit.root);
    if (name === FRAME_ARGS) return printing.args;
  }
  return inherit(object.type, name);
}

const FRAME_ROOT: keyof Frame = "root";
const FRAME_ARGS: keyof Frame = "args";

function inherit(type: { prototype: object }, name: Key): Constant | Accessor | undefined {
  const { method, getter } = memberOf(type.prototype, name);
  if (getter !== undefined) return new Accessor(new Constant(getter));
  return method === undefined ? undefined : new Constant(method, 0, asMethodName(name));
}

function asMethodName(name: Key): string | undefined {
  return typeof name === "string" ? name : undefined;
}

/**
 * The code goes on running after a slow path has changed the tree. So it takes for constants only
 * children, whose replacement makes it stale, and fields of which any earlier value is still right.
 */
function foldConstant(path: Path, source: Constant, name: Key): Constant | Accessor | undefined {
  if (source.value === undefined || source.value === null) return undefined;
  const object = source.value as Record<Key, unknown>;
  if (source.dimensions > 0 && Array.isArray(object)) {
    if (typeof name === "number") return new Constant(object[name], source.dimensions - 1);
    if (name === "length") return new Constant(object.length);
  }
  const { field, isReadonly, method, getter } = memberOf(getPrototypeOf(object), name);
  if (field !== undefined) {
    const isFixed = field.isMonotonic
      ? path.transferredIn !== path.call
      : field.role !== "final" || isReadonly;
    return isFixed ? new Constant(object[name], field.dimensions) : undefined;
  }
  if (!hasOwn(object, name)) {
    if (getter !== undefined) return new Accessor(new Constant(getter));
    return method === undefined ? undefined : new Constant(method, 0, asMethodName(name));
  }
  if (isReadonly) return new Constant(readReadonly(object, name as string));
  const fixed = fixedProperty(object, name);
  if (fixed === undefined) return undefined;
  return fixed.get === undefined
    ? new Constant(fixed.value)
    : new Accessor(new Constant(fixed.get));
}
