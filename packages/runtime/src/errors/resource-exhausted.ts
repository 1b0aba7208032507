import type { Node } from "../nodes/node";
import { GuestException } from "./guest-exception";

/** The guest asked for more than the JavaScript engine has to give. */
export class ResourceExhaustedException extends GuestException {
  constructor(what: string, location?: Node) {
    super(`Resource exhausted: ${what}`, location);
  }
}

export const STACK_OVERFLOW = "Stack overflow";
/** V8's message, which the framework uses too where a guest recurses on the heap. */
export const HOST_STACK_OVERFLOW = "Maximum call stack size";

/**
 * How the engines' messages start. Each is a `RangeError`, or in Firefox an `InternalError`.
 * JavaScriptCore, the engine of Safari and Bun, words a stack overflow as V8 does.
 */
const HOST_LIMITS: readonly (readonly [start: string, what: string])[] = [
  // V8
  [HOST_STACK_OVERFLOW, STACK_OVERFLOW],
  ["Invalid string length", "String too long"],
  ["Invalid array length", "Array too long"],
  ["Invalid typed array length", "Array too long"],
  ["Maximum BigInt size", "Integer too large"],
  ["Array buffer allocation failed", "Out of memory"],
  ["Map maximum size", "Too many properties"],
  ["Set maximum size", "Too many properties"],
  // SpiderMonkey
  ["too much recursion", STACK_OVERFLOW],
  ["too many function arguments", STACK_OVERFLOW],
  ["too many arguments provided", STACK_OVERFLOW],
  ["allocation size overflow", "String too long"],
  ["repeat count must be less than infinity", "String too long"],
  ["invalid array length", "Array too long"],
  ["BigInt is too large", "Integer too large"],
  // JavaScriptCore
  ["Array length must be", "Array too long"],
  ["Length exceeded the maximum array length", "Array too long"],
  ["Out of memory: BigInt", "Integer too large"],
  ["Out of memory", "Out of memory"],
];

/** What ran out, if `error` is the JavaScript engine's report of one of its limits. */
export function exhaustedResource(error: unknown): string | undefined {
  // SpiderMonkey has no memory left for an `Error` at that point, and throws a string.
  if (error === "out of memory") return "Out of memory";
  if (!(error instanceof Error)) return undefined;
  if (!(error instanceof RangeError) && error.name !== "InternalError") return undefined;
  return HOST_LIMITS.find(([start]) => error.message.startsWith(start))?.[1];
}

export function isHostStackOverflow(error: unknown): boolean {
  return exhaustedResource(error) === STACK_OVERFLOW;
}
