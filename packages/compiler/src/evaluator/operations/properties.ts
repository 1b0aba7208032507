/** Reading and writing properties: of constants, of virtual objects, and of everything else. */
import { Field, Frame, Node } from "perigord/runtime/internal";
import { Constant, type Operand, type Variable } from "../../graph/graph";
import {
  ANY,
  type Class,
  contains,
  hasOnly,
  Kind,
  NULLISH,
  NUMBER,
  ofClass,
  REFERENCE,
  STRING,
  type Type,
} from "../../graph/types";
import {
  classNamed,
  FRAMEWORK_FOLDER,
  fixedProperty,
  type Key,
  memberOf,
  lookupFunction,
  type Opcode,
  readReadonly,
} from "perigord/ir";
import type { Contents } from "../state/heap";
import { Access } from "../state/memory";
import type { Result, State } from "../state/state";
import { UNDEFINED, type Value, type Virtual } from "../state/values";
import { ensureValid, exit, speculate, testType } from "./branches";
import { loadField, toOperands } from "./escape";
import { exitIfNullish, learnNotNullish, mustCatch } from "./exceptions";
import { Accessor, readerOf } from "./members";
import { isIdentical } from "./operators";
import { emitLeafCall, emitResidualCall, returnSharedFrame } from "./residual-calls";

const { getPrototypeOf, hasOwn, isFrozen } = Object;

/** A receiver that is declared as one of these classes is trusted to have the standard methods. */
const TRUSTED_CLASSES = new Map([
  ["Array", ofClass(Array, true)],
  ["String", STRING],
]);

const FRAME = ofClass(Frame, false);

/**
 * Prepares for an access to a property of `object`, which throws if that is `undefined` or `null`.
 * Types do not rule this out: an index may be out of range, and a slot may be unwritten. Only the
 * framework's own methods are trusted.
 */
export function checkObject(state: State, opcode: Opcode, object: Value): void {
  if (state.invocation.method.ir.file.startsWith(FRAMEWORK_FOLDER)) learnNotNullish(state, object);
  // A plain load that needs no handler needs no test either: it is emitted as one that may throw.
  else if (opcode !== "get" || mustCatch(state)) exitIfNullish(state, object);
}

export function getProperty(
  state: State,
  opcode: Opcode,
  object: Value,
  key: Value,
): Result | Accessor {
  const name = constantKey(key);
  const isOtherFrame =
    state.resolve(object).tag !== "virtual" && contains(FRAME, state.typeOf(object));
  if (isOtherFrame) returnSharedFrame(state);
  const known = name === undefined ? undefined : fold(state, opcode, object, name);
  if (known !== undefined) return known;
  const inputs = toOperands(state, [object, key]);
  if (opcode === "getter" || hasOnly(state.typeOf(object), NULLISH)) {
    return emitResidualCall(state, { operation: "load", inputs });
  }
  if (name === "length" && hasOnly(state.typeOf(object), Kind.String)) {
    // V8 has more kinds of string than it caches at one load. It knows that `text + ""` is a
    // string, and then needs no cache.
    const text = state.compute("+", [inputs[0], state.literal("")], STRING);
    return state.emit("load", [text, inputs[1]], NUMBER, "read");
  }
  const effect = state.typeOf(object).kinds & NULLISH ? "throw" : "read";
  const value = isFieldName(name)
    ? loadField(state, inputs[0], key as Constant, effect)
    : state.emit("load", inputs, ANY, effect);
  learnNotNullish(state, object);
  return value;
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
    const { setter } = memberOf(prototypeOf(state.typeOf(target)), name);
    if (setter !== undefined) return new Accessor(setter);
    if (target.tag === "virtual" && setVirtual(state, target, name, value)) return UNDEFINED;
  }
  if (target.tag === "constant" && isConstantField(state, target, name)) {
    exit(state, { reason: `a write to the constant field ${String(name)}`, invalidates: true });
    return [];
  }
  const inputs = toOperands(state, [target, key, value]);
  // A store to a primitive or to a frozen object throws.
  const isPlain =
    opcode === "set" &&
    (state.typeOf(target).kinds & REFERENCE) !== 0 &&
    !(target.tag === "constant" && isFrozen(target.value));
  if (!isPlain) return emitResidualCall(state, { operation: "store", inputs });
  // An array refuses a length that is negative, fractional or too large.
  if (name === "length") return emitLeafCall(state, inputs, ANY, "store");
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
  if (isFieldName(name)) {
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
        inherit(state, source.layout.type, name)
      );
    case "virtual": {
      if (source.origin.kind === "closure") return undefined;
      const contents = state.touch(source);
      if (contents.keys === undefined && name === "length")
        return new Constant(contents.values.length);
      const index = indexOf(contents, name);
      const isOwn = index >= 0 && index < contents.values.length;
      return isOwn ? state.simplify(contents.values[index]) : inherit(state, source.type, name);
    }
  }
}

function indexOf({ keys }: Contents, name: Key): number {
  if (typeof name === "symbol") return -1;
  if (keys !== undefined) return keys.indexOf(String(name));
  if (typeof name === "number") return name >>> 0 === name ? name : -1;
  return String(Number(name) >>> 0) === String(name) ? Number(name) : -1;
}

function setVirtual(state: State, object: Virtual, name: Key, value: Value): boolean {
  if (typeof name === "symbol" || object.origin.kind === "closure") return false;
  const contents = state.touch(object);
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

/** What an object that is known to lack the property itself gets from its class. */
function inherit(state: State, type: Type, name: Key): Constant | Accessor | undefined {
  const member = memberOf(prototypeOf(type), name);
  return member.isInherited ? readerOf(member) : UNDEFINED;
}

/**
 * Speculates that an unknown receiver has the class that it is declared with, so that its method
 * can be inlined.
 */
export function speculateOnClass(state: State, object: Value, key: Value, className: Value): void {
  if (object.tag !== "variable" || state.typeOf(object).class !== undefined) return;
  if (hasOnly(state.typeOf(object), NULLISH)) return;
  const name = (className as Constant).value as string;
  const trusted = TRUSTED_CLASSES.get(name);
  if (trusted !== undefined) {
    checkObject(state, "method", object);
    return state.narrow(object, trusted);
  }
  const declared = classNamed(name) as Class | undefined;
  const method = readerOf(memberOf(declared?.prototype, constantKey(key) ?? ""));
  const body = method instanceof Constant ? lookupFunction(method.value) : undefined;
  // Nothing would be constant inside the method of an unknown node.
  if (body === undefined || !("ir" in body) || declared!.prototype instanceof Node) return;
  const isOne = (exact: boolean) => (): Operand =>
    testType(state, object, ofClass(declared!, exact));
  if (speculate(state, declared!, `${declared!.name} has no subclass`, isOne(true))) return;
  speculate(state, declared!, `what is declared ${declared!.name} is one`, isOne(false));
}

function foldInherited(
  state: State,
  object: Variable,
  name: Key,
  isMethod: boolean,
): Constant | Accessor | undefined {
  const type = state.typeOf(object);
  const prototype = prototypeOf(type);
  if (prototype !== undefined) return readerOf(memberOf(prototype, name));
  const bound = type.class;
  if (bound === undefined || !hasOnly(type, Kind.Object)) return undefined;
  const member = readerOf(memberOf(bound.prototype, name));
  if (member === undefined) return undefined;
  const isExact = (): Operand => testType(state, object, ofClass(bound, true));
  if (speculate(state, bound, `${bound.name} has no subclass`, isExact)) return member;
  if (!isMethod || member instanceof Accessor || typeof name !== "string") return undefined;
  const isInherited = (): Operand =>
    isIdentical(state, loadField(state, object, state.literal(name)), member);
  return speculate(state, bound, `${name} is not overridden`, isInherited) ? member : undefined;
}

function isConstantField(
  state: State,
  { value, dimensions }: Constant,
  name: Key | undefined,
): boolean {
  if (typeof value !== "object" || value === null) return false;
  return dimensions > 0 && Array.isArray(value)
    ? true
    : name !== undefined && memberOf(getPrototypeOf(value), name).field !== undefined;
}

function foldConstant(state: State, source: Constant, name: Key): Constant | Accessor | undefined {
  if (source.value === undefined || source.value === null) return undefined;
  const object = source.value as Record<Key, unknown>;
  if (source.value instanceof Field) admitStorageNames(state, source.value);
  const member = memberOf(getPrototypeOf(object), name);
  const { field, isReadonly, isInherited } = member;
  if (field !== undefined) {
    if (field.role !== "final") ensureValid(state);
    return new Constant(object[name], field.dimensions);
  }
  const isOwn = hasOwn(object, name);
  if (source.dimensions > 0 && Array.isArray(object) && (isOwn || typeof name === "number")) {
    ensureValid(state);
    return new Constant(object[name as number], source.dimensions - 1);
  }
  if (!isOwn) return !isInherited && isFrozen(object) ? UNDEFINED : readerOf(member);
  if (isReadonly) return new Constant(readReadonly(object, name as string));
  const fixed = fixedProperty(object, name);
  return fixed && (fixed.get === undefined ? new Constant(fixed.value) : new Accessor(fixed.get));
}

/** The runtime makes up the names that guest properties are stored under. They hold no guest text. */
function admitStorageNames({ evaluation: { graph } }: State, { name, numberName }: Field): void {
  graph.literals.add(name).add(numberName ?? name);
}
