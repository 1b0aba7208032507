/** What classes and objects say about their properties, which both compilers fold by. */
import { decoratedFields, type FieldInfo } from "perigord/runtime/internal";
import { isReadonlyField, isReadonlyStatic, isValueType, lookupFunction } from "./library";

export type Key = string | number | symbol;

type Class = { readonly name: string; readonly prototype: object };

export interface Member {
  /** Whether the prototype chain has the property. */
  readonly isInherited: boolean;
  readonly method: object | undefined;
  /** A getter that is worth calling as one. The standard library's stay loads. */
  readonly getter: object | undefined;
  readonly setter: object | undefined;
  readonly field: FieldInfo | undefined;
  readonly isReadonly: boolean;
}

const { getOwnPropertyDescriptor, getPrototypeOf, hasOwn } = Object;

const NO_MEMBER: Member = {
  isInherited: false,
  method: undefined,
  getter: undefined,
  setter: undefined,
  field: undefined,
  isReadonly: false,
};

/** Keys can come from a guest, so there is a bound on what is kept. */
const MAX_KEPT_MEMBERS = 1024;

/** Classes do not change, so the answers are kept, like the rest of the library, for the process. */
const members = new WeakMap<object, Map<Key, Member>>();
const boxFields = new WeakMap<Class, readonly string[] | undefined>();

/** What a class, given by its prototype, says about a property of its instances. */
export function memberOf(prototype: object | null | undefined, name: Key): Member {
  if (prototype === undefined || prototype === null || typeof name === "number") return NO_MEMBER;
  let known = members.get(prototype);
  if (known === undefined) members.set(prototype, (known = new Map()));
  let member = known.get(name);
  if (member === undefined) {
    member = findMember(prototype, name);
    if (known.size < MAX_KEPT_MEMBERS) known.set(name, member);
  }
  return member;
}

function findMember(prototype: object, name: string | symbol): Member {
  let property: PropertyDescriptor | undefined;
  for (let owner = prototype; owner !== null && !property; owner = getPrototypeOf(owner)) {
    property = getOwnPropertyDescriptor(owner, name);
  }
  return {
    isInherited: property !== undefined,
    method: typeof property?.value === "function" ? property.value : undefined,
    getter: hasKnownGetter(property) ? property!.get : undefined,
    setter: property?.set,
    field: decoratedFields(prototype).find((field) => field.name === name),
    isReadonly: typeof name === "string" && isReadonlyField(prototype, name),
  };
}

function hasKnownGetter(property: PropertyDescriptor | undefined): boolean {
  return property?.get !== undefined && lookupFunction(property.get) !== undefined;
}

/** Objects of the standard library that are namespaces: their functions never change. */
const NAMESPACES: ReadonlySet<unknown> = new Set([Math, Reflect, JSON]);

/** An object's own property, if it is a getter worth calling or its value cannot change. */
export function fixedProperty(object: object, name: Key): PropertyDescriptor | undefined {
  const own = getOwnPropertyDescriptor(object, name)!;
  if (own.get !== undefined) return hasKnownGetter(own) ? own : undefined;
  const isClass = typeof object === "function";
  const holdsMethods = isClass || NAMESPACES.has(object) || isPrototype(object);
  const isFinal =
    (!own.writable && !own.configurable) ||
    (holdsMethods && typeof own.value === "function" && !own.enumerable) ||
    (isClass && typeof name === "string" && isReadonlyStatic(object, name));
  return isFinal ? own : undefined;
}

function isPrototype(object: object): boolean {
  return hasOwn(object, "constructor") && object.constructor?.prototype === object;
}

/** A class whose instances are exactly the non-function objects that inherit from its prototype. */
export function isOrdinaryClass(
  value: unknown,
): value is Class & (new (...args: never[]) => unknown) {
  return (
    typeof value === "function" &&
    value[Symbol.hasInstance] === Function.prototype[Symbol.hasInstance] &&
    value.prototype?.constructor === value &&
    value !== Object &&
    value !== Function
  );
}

/** The fields of a `@ValueType` whose constructor stores its parameters and does nothing else. */
export function valueTypeFields(type: Class): readonly string[] | undefined {
  if (!boxFields.has(type)) boxFields.set(type, findValueTypeFields(type));
  return boxFields.get(type);
}

function findValueTypeFields(type: Class): string[] | undefined {
  if (!isValueType(type.prototype)) return undefined;
  const constructor = lookupFunction(type);
  if (constructor === undefined || !("ir" in constructor)) return undefined;
  const { code, constants, parameterCount } = constructor.ir;
  const keys: string[] = [];
  for (const { opcode, operands } of code) {
    if (opcode === "return") break;
    const [object, key, value] = operands;
    if (opcode !== "set" || object !== 0 || key >= 0 || value !== keys.length + 1) return;
    keys.push(String(constants[~key]));
  }
  return keys.length === parameterCount ? keys : undefined;
}

/** A name for a value in generated code. It is from the interpreter's source, never the guest's. */
export function nameHint(value: unknown): string {
  if (typeof value !== "function" && typeof value !== "object") return typeof value;
  const owner: unknown = typeof value === "function" ? value : getPrototypeOf(value)?.constructor;
  const name: unknown =
    typeof owner === "function" ? getOwnPropertyDescriptor(owner, "name")?.value : undefined;
  if (typeof name !== "string" || !/^[A-Za-z_$][\w$]*$/.test(name)) return "object";
  return owner === value ? name : name[0].toLowerCase() + name.slice(1);
}
