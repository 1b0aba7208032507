/**
 * Builtins: pure functions on numbers, each of which is one operation of compiled code and of
 * kernels. `perigord/ptx-offload` has the standard records; a language adds its own here.
 */
import { exp, log, pow } from "./exponential";
import { highWord, powerOfTwo } from "./float-bits";
import { cos, sin } from "./trigonometric";

/** An `i64` is a safe integer. Neither kind of integer is ever -0. */
export const SCALAR_TYPES = ["i32", "i64", "f64", "bool"] as const;
export type ScalarType = (typeof SCALAR_TYPES)[number];

export interface Overload {
  readonly parameters: readonly ScalarType[];
  readonly result: ScalarType;
}

export type HostFunction = (...args: never[]) => number | boolean;

export interface Builtin<F extends HostFunction = HostFunction> {
  readonly name: string;
  /** One line for the reference page. */
  readonly summary: string;
  /** From `signature`. A kernel uses the first that can hold its operands. */
  readonly overloads: readonly Overload[];
  readonly host: F;
  /**
   * PTX for all overloads, or for each type of first parameter. Without it, kernels are compiled
   * from `host`. With it, worker threads run the text of `host`, which must stand alone.
   */
  readonly ptx?: string | Partial<Record<ScalarType, string>>;
  /** What that PTX needs, if it is more than version 6.0 and architecture 52. */
  readonly requires?: { readonly version: number; readonly architecture: number };
}

const MAX_PARAMETERS = 3;

/**
 * Expands generic types in lockstep: `signature("(T, U) -> T", { T: ["i32", "f64"], U: ["i32", "i64"] })`
 * gives `(i32, i32) -> i32` and `(f64, i64) -> f64`.
 */
export function signature(
  text: string,
  generics: Readonly<Record<string, readonly ScalarType[]>> = {},
): Overload[] {
  const refuse = (problem: string): never => {
    throw new TypeError(`The signature "${text}" ${problem}.`);
  };
  const [, list, result] = /^\((.+)\) -> (\w+)$/.exec(text) ?? refuse('is not like "(T, T) -> T"');
  const parameters = list.split(/, */);
  if (parameters.length > MAX_PARAMETERS) refuse(`has over ${MAX_PARAMETERS} parameters`);
  const unused = Object.keys(generics).find((name) => !parameters.includes(name));
  if (unused !== undefined) refuse(`has no parameter of type ${unused}`);
  const [count = 1, ...others] = Object.values(generics).map((types) => types.length);
  if (count === 0 || others.some((other) => other !== count)) {
    refuse("needs the same number of types, one or more, for each generic type");
  }
  return Array.from({ length: count }, (_, index) => {
    const resolve = (name: string): ScalarType =>
      SCALAR_TYPES.find((type) => type === (generics[name]?.[index] ?? name)) ??
      refuse(`has the unknown type ${name}`);
    return { parameters: parameters.map(resolve), result: resolve(result) };
  });
}

/** The PTX of one overload; `undefined` if it is compiled from the host function. */
export function ptxOf({ ptx }: Builtin, { parameters }: Overload): string | undefined {
  return typeof ptx === "object" ? ptx[parameters[0]] : ptx;
}

/** Throws a `TypeError` if the record contradicts itself. */
export function checkBuiltin(builtin: Builtin): void {
  const { name, overloads, host, ptx } = builtin;
  const refuse = (problem: string): never => {
    throw new TypeError(`The builtin "${name}" ${problem}.`);
  };
  if (overloads.length === 0) refuse("has no overload");
  const seen = new Set<string>();
  for (const overload of overloads) {
    const { parameters, result } = overload;
    const list = `(${parameters.join(", ")})`;
    if (seen.has(list)) refuse(`has two overloads for ${list}`);
    seen.add(list);
    if (parameters.length !== host.length) refuse(`has a host function that does not take ${list}`);
    if ((result === "bool") !== (overloads[0].result === "bool")) {
      refuse("gives both numbers and booleans");
    }
    if (ptx === undefined) continue;
    const text = ptxOf(builtin, overload) ?? refuse(`has no PTX for ${list}`);
    const known = new RegExp(`^\\$([rTS${"abc".slice(0, parameters.length)}]|[pilfdL]\\d)$`);
    const unknown = text.match(/\$\w+/g)?.find((placeholder) => !known.test(placeholder));
    if (unknown !== undefined) refuse(`has the unknown placeholder ${unknown} in its PTX`);
    if (!/\$r\b/.test(text)) refuse(`does not set $r for ${list}`);
  }
}

const FRAMEWORK_FUNCTIONS = new Set<unknown>([exp, log, pow, sin, cos, highWord, powerOfTwo]);
const added = new Map<unknown, Builtin>();

/** Adds a record to the table, and returns its host function for nodes to call. */
export function defineBuiltin<F extends HostFunction>(builtin: Builtin<F>): F {
  checkBuiltin(builtin);
  added.set(builtin.host, builtin);
  return builtin.host;
}

export function addedBuiltins(): Builtin[] {
  return [...added.values()];
}

/** What a builtin that is no part of JavaScript gives; `undefined` for any other function. */
export function resultOfBuiltin(fn: unknown): "number" | "boolean" | undefined {
  if (!FRAMEWORK_FUNCTIONS.has(fn) && !added.has(fn)) return undefined;
  return added.get(fn)?.overloads[0].result === "bool" ? "boolean" : "number";
}
