/** Reading and writing properties: of constants, of virtual objects, and of everything else. */
import { decoratedFields, type FieldInfo } from "perigord/runtime";
import { Constant, type Operand, type Variable } from "../../graph/graph";
import { ANY, hasOnly, Kind, NULLISH, ofClass, type Type } from "../../graph/types";
import { isReadonlyField, isReadonlyStatic, lookupFunction, type Opcode } from "../../ir";
import type { Contents } from "../state/heap";
import { Access } from "../state/memory";
import type { Result, State } from "../state/state";
import { literal, UNDEFINED, type Value, type Virtual } from "../state/values";
import { ensureValid, exit, speculate, testType } from "./branches";
import { loadField, toOperands } from "./escape";
import { isIdentical } from "./operators";
import { emitRealCall } from "./real-calls";

/** A getter or a setter that the access turned out to be a call of. */
export class Accessor {
  constructor(readonly callee: Constant) {}
}

type Key = string | number | symbol;

/** Objects of the standard library that are namespaces: their functions never change. */
const NAMESPACES: ReadonlySet<unknown> = new Set([Math, Reflect, JSON]);

export function getProperty(
  state: State,
  opcode: Opcode,
  object: Value,
  key: Value,
): Result | Accessor {
  const name = constantKey(key);
  const known = name === undefined ? undefined : fold(state, opcode, object, name);
  if (known !== undefined) return known;
  const inputs = toOperands(state, [object, key]);
  if (opcode === "getter" || hasOnly(state.typeOf(object), NULLISH)) {
    return emitRealCall(state, { operation: "load", inputs });
  }
  if (isFieldName(name)) return loadField(state, inputs[0], key as Constant);
  return state.emit("load", inputs, ANY, "read");
}

export function setProperty(
  state: State,
  opcode: Opcode,
  object: Value,
  key: Value,
  value: Value,
): Result | Accessor {
  const name = constantKey(key);
  const target = state.resolve(object);
  if (name !== undefined) {
    const setter = findProperty(prototypeOf(state.typeOf(target)), name)?.set;
    if (setter !== undefined) return new Accessor(new Constant(setter));
    if (target.tag === "virtual" && setVirtual(state, target, name, value)) return UNDEFINED;
  }
  if (
    target.tag === "constant" &&
    (target.dimensions > 0 || fieldInfo(target.value, name) !== undefined)
  ) {
    exit(state, { reason: `a write to the constant field ${String(name)}`, invalidates: true });
    return [];
  }
  const inputs = toOperands(state, [target, key, value]);
  const isPlain = opcode === "set" && !(target.tag === "constant" && Object.isFrozen(target.value));
  if (!isPlain) return emitRealCall(state, { operation: "store", inputs });
  state.emit("store", inputs, ANY, "write");
  rememberStore(state, inputs, name);
  return UNDEFINED;
}

function constantKey(key: Value): Key | undefined {
  if (key.tag !== "constant") return undefined;
  const { value } = key;
  const isKey = typeof value === "string" || typeof value === "number" || typeof value === "symbol";
  return isKey ? value : undefined;
}

function rememberStore(state: State, [object, key, value]: Operand[], name: Key | undefined): void {
  if (isFieldName(name) && name !== "length") {
    state.memory = new Access(true, object, name, value, state.memory);
  } else if (hasOnly(state.typeOf(key), Kind.Number)) {
    // Elements are not remembered, but storing one may change a length.
    state.memory = new Access(true, object, "length", undefined, state.memory);
  } else {
    state.memory = undefined;
  }
}

function isFieldName(name: Key | undefined): name is string {
  return typeof name === "string" && String(Number(name)) !== name;
}

function fold(
  state: State,
  opcode: Opcode,
  object: Value,
  name: Key,
): Value | Accessor | undefined {
  const final = object.tag === "virtual" ? object.constants?.get(name as string) : undefined;
  if (final !== undefined) return final;
  const source = state.resolve(object);
  switch (source.tag) {
    case "constant":
      return foldConstant(state, source, name);
    case "variable":
      return opcode === "get" ? undefined : foldInherited(state, source, name, opcode === "method");
    case "box":
      return (
        source.fields[source.layout.keys.indexOf(name as string)] ??
        inherit(source.layout.type, name)
      );
    case "virtual": {
      if (source.origin.kind === "closure") return undefined;
      const contents = touch(state, source);
      if (contents.keys === undefined && name === "length") return literal(contents.values.length);
      const value = contents.values[indexOf(contents, name)];
      return value === undefined ? inherit(source.type, name) : state.simplify(value);
    }
  }
}

/** Reads a virtual object's contents, and notes that it was read. */
export function touch(state: State, object: Virtual): Contents {
  const { evaluation } = state;
  evaluation.oldestTouched = Math.min(evaluation.oldestTouched, object.id);
  return state.heap.read(object);
}

function indexOf({ keys }: Contents, name: Key): number {
  if (typeof name === "symbol") return -1;
  if (keys !== undefined) return keys.indexOf(String(name));
  return String(Number(name) >>> 0) === String(name) ? Number(name) : -1;
}

function setVirtual(state: State, object: Virtual, name: Key, value: Value): boolean {
  if (typeof name === "symbol" || object.origin.kind === "closure") return false;
  const contents = touch(state, object);
  const { keys, values } = contents;
  const index = indexOf(contents, name);
  if (keys === undefined && (index < 0 || index > values.length)) return false;
  const edited = state.heap.edit(object);
  if (index < 0) edited.keys = [...keys!, String(name)];
  edited.values[index < 0 ? values.length : index] = value;
  return true;
}

function prototypeOf(type: Type): object | undefined {
  if (hasOnly(type, Kind.String)) return String.prototype;
  if (hasOnly(type, Kind.Number)) return Number.prototype;
  if (hasOnly(type, Kind.BigInt)) return BigInt.prototype;
  return hasOnly(type, Kind.Object) && type.exact ? type.class!.prototype : undefined;
}

function findProperty(
  object: object | null | undefined,
  name: Key,
): PropertyDescriptor | undefined {
  for (; object !== null && object !== undefined; object = Object.getPrototypeOf(object)) {
    const property = Object.getOwnPropertyDescriptor(object, name);
    if (property !== undefined) return property;
  }
  return undefined;
}

/** A method, or a getter that is worth calling as one. The standard library's stay loads. */
function asMember(property: PropertyDescriptor | undefined): Constant | Accessor | undefined {
  if (typeof property?.value === "function") return new Constant(property.value);
  const isKnown = property?.get !== undefined && lookupFunction(property.get) !== undefined;
  return isKnown ? new Accessor(new Constant(property.get)) : undefined;
}

/** What an object that is known to lack the property itself gets from its class. */
function inherit(type: Type, name: Key): Constant | Accessor | undefined {
  const property = findProperty(prototypeOf(type), name);
  return property === undefined ? UNDEFINED : asMember(property);
}

function foldInherited(
  state: State,
  object: Variable,
  name: Key,
  isMethod: boolean,
): Constant | Accessor | undefined {
  const type = state.typeOf(object);
  const prototype = prototypeOf(type);
  if (prototype !== undefined) return asMember(findProperty(prototype, name));
  const bound = type.class;
  if (bound === undefined || !hasOnly(type, Kind.Object)) return undefined;
  const member = asMember(findProperty(bound.prototype, name));
  if (member === undefined) return undefined;
  const isExact = (): Operand => testType(state, object, ofClass(bound, true));
  if (speculate(state, bound, `${bound.name} has no subclass`, isExact)) return member;
  if (!isMethod || member instanceof Accessor || typeof name !== "string") return undefined;
  const isInherited = (): Operand =>
    isIdentical(state, loadField(state, object, literal(name)), member);
  return speculate(state, bound, `${name} is not overridden`, isInherited) ? member : undefined;
}

function fieldInfo(object: unknown, name: Key | undefined): FieldInfo | undefined {
  if (typeof object !== "object" || object === null) return undefined;
  return decoratedFields(object).find((field) => field.name === name);
}

function foldConstant(state: State, source: Constant, name: Key): Constant | Accessor | undefined {
  if ((source.value ?? null) === null) return undefined;
  const object: Record<Key, unknown> = Object(source.value);
  const field = fieldInfo(object, name);
  if (field !== undefined) {
    if (field.role !== "final") ensureValid(state);
    return new Constant(object[name], field.dimensions);
  }
  const own = Object.getOwnPropertyDescriptor(object, name);
  const prototype: object | null = Object.getPrototypeOf(object);
  if (
    source.dimensions > 0 &&
    Array.isArray(object) &&
    (own !== undefined || typeof name === "number")
  ) {
    ensureValid(state);
    return new Constant(own?.value, source.dimensions - 1);
  }
  if (own === undefined) {
    const inherited = findProperty(prototype, name);
    return inherited === undefined && Object.isFrozen(object) ? UNDEFINED : asMember(inherited);
  }
  if (own.get !== undefined) return asMember(own);
  const isStatic = typeof object === "function" || NAMESPACES.has(object) || isPrototype(object);
  const isFinal =
    (!own.writable && !own.configurable) ||
    (isStatic && typeof own.value === "function" && !own.enumerable) ||
    (typeof name === "string" &&
      (typeof object === "function"
        ? isReadonlyStatic(object, name)
        : prototype !== null && isReadonlyField(prototype, name)));
  return isFinal ? new Constant(own.value) : undefined;
}

function isPrototype(object: object): boolean {
  return Object.hasOwn(object, "constructor") && object.constructor?.prototype === object;
}
