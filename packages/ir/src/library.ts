/**
 * Finds the IR of a function, and the facts about a class, by identity. A registered module is
 * indexed at the next question, and each of its functions is decoded when first asked for.
 */
import { registeredIr } from "perigord/runtime/internal";
import type { Closure } from "./instructions";
import { recallFunction, rememberFunction } from "./known-functions";
import { Linker, UninitializedBinding } from "./linker";
import {
  type Opaque,
  type StoredClass,
  type StoredCode,
  type StoredModule,
  VERSION,
} from "./module";
import { EditFinder } from "./staleness/edits";
import { tokensOf } from "./staleness/tokens";

type Class = { readonly name: string; readonly prototype: object };

// Kept in constants because looking up a global is slow in a sandbox, such as jest's.
const { getPrototypeOf, getOwnPropertyDescriptor } = Object;
const BASE_CLASS_PARENT: unknown = Function.prototype;

const ARROW = /^(?:\(|[\w$]+\s*=>)/;
const MEMBER_KEY = /^(static )?(?:(get|set) )?(\S+)$/;

/** Per prototype, and per class for its statics: whether each field declared there is readonly. */
const declaredFields = new WeakMap<object, Map<string, boolean>>();
/** Per prototype and field: gives IR to the lambda that an instance has there. */
const fieldLambdas = new WeakMap<object, Map<string, (fn: object, holder: object) => void>>();
/** By their text: gives IR to a lambda that uses nothing from outside. */
const closedLambdas = new Map<string, (fn: object) => void>();
const comparedLambdas = new WeakSet<object>();
const reopenedFields = new Set<string>();
const valueTypes = new WeakSet<object>();
const classesByName = new Map<string, Class>();
const methodsByName = new Map<string, object[]>();
const frameKeepers: Set<object>[] = [];
let indexedModules = 0;
/** Steps of indexing that have yet to succeed, because their class or function did not exist. */
let waiting: (() => void)[] = [];

/** The IR of a function or of a class's constructor, or why it has none; `undefined` if unknown. */
export function lookupFunction(fn: unknown): Closure | Opaque | undefined {
  catchUp();
  const known = recallFunction(fn);
  if (known !== undefined || closedLambdas.size === 0 || typeof fn !== "function") return known;
  if (comparedLambdas.has(fn)) return undefined;
  if (ARROW.test(Function.prototype.toString.call(fn))) closedLambdas.get(textOf(fn))?.(fn);
  comparedLambdas.add(fn);
  return recallFunction(fn);
}

/** The value of a `readonly` field. If that is the lambda which initialized it, it then has IR. */
export function readReadonly(holder: object, name: string): unknown {
  const value = (holder as Record<string, unknown>)[name];
  if (typeof value !== "function" || recallFunction(value) !== undefined) return value;
  let owner: object | null = getPrototypeOf(holder);
  // A class that is not listed may declare the field anew.
  while (owner !== null && declaredFields.get(owner)?.has(name) === false)
    owner = getPrototypeOf(owner);
  if (owner !== null) fieldLambdas.get(owner)?.get(name)?.(value, holder);
  return value;
}

function textOf(lambda: unknown): string {
  return JSON.stringify(tokensOf(lambda));
}

/** Whether the nearest declaration of an instance field, from this prototype up, is `readonly`. */
export function isReadonlyField(prototype: object, name: string): boolean {
  catchUp();
  for (let owner: object | null = prototype; owner !== null; owner = getPrototypeOf(owner)) {
    const fields = declaredFields.get(owner);
    if (fields === undefined && reopenedFields.has(name)) return false;
    const isReadonly = fields?.get(name);
    if (isReadonly !== undefined) return isReadonly;
  }
  return false;
}

export function isReadonlyStatic(owner: object, name: string): boolean {
  return isReadonlyField(owner, `static ${name}`);
}

/** The last class of this name to be registered. Names may repeat, so this is only a guess. */
export function classNamed(name: string): unknown {
  catchUp();
  return classesByName.get(name);
}

export function methodsNamed(name: string): readonly object[] {
  catchUp();
  return methodsByName.get(name) ?? [];
}

export function isValueType(prototype: object): boolean {
  catchUp();
  return valueTypes.has(prototype);
}

/** For each project that may let a frame outlive a call, the prototypes of its classes. */
export function frameKeepingProjects(): readonly ReadonlySet<object>[] {
  catchUp();
  return frameKeepers;
}

function catchUp(): void {
  const modules = registeredIr();
  for (; indexedModules < modules.length; indexedModules++) {
    const { version, load } = modules[indexedModules];
    if (version !== VERSION) {
      throw new Error(
        `Generated code from Perigord ${version} cannot run on Perigord ${VERSION}. ` +
          "Run `perigord generate` again.",
      );
    }
    addModule(load() as StoredModule);
  }
  if (waiting.length > 0) waiting = waiting.filter((step) => attempt(step) !== undefined);
}

function attempt<T>(step: () => T): T | Opaque {
  try {
    return step();
  } catch (error) {
    if (error instanceof UninitializedBinding) return { reason: error.message, deliberate: false };
    throw error;
  }
}

function addModule(module: StoredModule): void {
  const linker = new Linker(module);
  const edits = module.copies && new EditFinder(module.copies, module.bindings, linker);
  const prototypes = new Set<object>();
  if (module.capturesFrames) frameKeepers.push(prototypes);
  for (const name of module.reopenedFields) reopenedFields.add(name);
  for (const stored of module.classes)
    waiting.push(() => void prototypes.add(addClass(stored, linker, edits).prototype));
  for (const { copy, code, file } of module.lambdas ?? [])
    closedLambdas.set(textOf(copy), (fn) => addFunction(fn, code, file, linker, () => undefined));
  for (const { binding, code, file } of module.functions) {
    waiting.push(() => {
      const fn = linker.binding(binding) as object;
      addFunction(fn, code, file, linker, () => edits?.check(fn, binding, file));
    });
  }
}

function addClass(stored: StoredClass, linker: Linker, edits: EditFinder | undefined): Class {
  const owner = linker.binding(stored.binding) as Class;
  classesByName.set(owner.name, owner);
  const fields = new Map<string, boolean>();
  for (const name of stored.readonlyFields ?? []) fields.set(name, true);
  for (const name of stored.mutableFields ?? []) fields.set(name, false);
  declaredFields.set(owner, fields).set(owner.prototype, fields);
  if (stored.isValueType) valueTypes.add(owner.prototype);

  const lambdas = new Map<string, (fn: object, holder: object) => void>();
  fieldLambdas.set(owner.prototype, lambdas);
  for (const [name, code] of Object.entries(stored.lambdas ?? {})) {
    lambdas.set(name, (fn, holder) => {
      const findEdit = (): Opaque | undefined =>
        edits?.check(fn, `${stored.binding} ${name}`, stored.file);
      addFunction(fn, code, stored.file, linker, findEdit, [holder]);
    });
  }

  for (const [key, code] of Object.entries(stored.members)) {
    const findEdit = (fn: object): Opaque | undefined =>
      edits?.check(fn, `${stored.binding} ${key}`, stored.file);
    if (key === "constructor") {
      addFunction(
        owner,
        code,
        stored.file,
        linker,
        () => opaqueSuperclass(owner) ?? findEdit(owner),
      );
      continue;
    }
    const [, isStatic, accessor, name] = MEMBER_KEY.exec(key)!;
    const descriptor = getOwnPropertyDescriptor(isStatic ? owner : owner.prototype, name);
    const fn: unknown = descriptor?.[(accessor as "get" | "set" | undefined) ?? "value"];
    // Under another name it is a wrapper or a mock, which the IR does not describe.
    if (typeof fn === "function" && fn.name === (accessor ? `${accessor} ${name}` : name)) {
      addFunction(fn, code, stored.file, linker, () => findEdit(fn));
      if (!methodsByName.get(name)?.push(fn)) methodsByName.set(name, [fn]);
    }
  }
  return owner;
}

function addFunction(
  fn: object,
  code: StoredCode,
  file: string,
  linker: Linker,
  findObstacle: () => Opaque | undefined,
  captured: readonly unknown[] = [],
): void {
  if (typeof code !== "string" && "reason" in code) return rememberFunction(fn, code);
  const text = typeof code === "string" ? code : code.suspendable;
  let closure: Closure | undefined;
  const decode = (): Closure => (closure ??= { ir: linker.decode(text, file), captured });
  const find = (): Closure | Opaque => closure ?? findObstacle() ?? attempt(decode);
  const reason = "it is marked @Suspendable";
  rememberFunction(fn, text === code ? find : { reason, deliberate: true, suspendable: find });
}

/** Only IR can run a constructor on an object that exists, so `super` needs it all the way up. */
function opaqueSuperclass(owner: Class): Opaque | undefined {
  const superclass = getPrototypeOf(owner) as Class;
  if (superclass === BASE_CLASS_PARENT) return undefined;
  const found = recallFunction(superclass);
  if (found !== undefined && "ir" in found) return undefined;
  const reason = `it extends ${superclass.name}, whose constructor stays a call`;
  return { reason, deliberate: found?.deliberate ?? false };
}
