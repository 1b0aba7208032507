import type { Node } from "../nodes/node";
import { GuestException } from "./guest-exception";

/** The guest asked for more than the JavaScript engine has to give. */
export class ResourceExhaustedException extends GuestException {
  constructor(what: string, location?: Node) {
    super(`Resource exhausted: ${what}`, location);
  }
}

export const STACK_OVERFLOW = "Stack overflow";

/** V8 reports each of these as a `RangeError` whose message starts this way. */
const HOST_LIMITS: readonly (readonly [start: string, what: string])[] = [
  ["Maximum call stack size", STACK_OVERFLOW],
  ["Invalid string length", "String too long"],
  ["Invalid array length", "Array too long"],
  ["Maximum BigInt size", "Integer too large"],
  ["Array buffer allocation failed", "Out of memory"],
  ["Map maximum size", "Too many properties"],
];

/** What ran out, if `error` is the JavaScript engine's report of one of its limits. */
export function exhaustedResource(error: unknown): string | undefined {
  if (!(error instanceof RangeError)) return undefined;
  return HOST_LIMITS.find(([start]) => error.message.startsWith(start))?.[1];
}

export function isHostStackOverflow(error: unknown): boolean {
  return exhaustedResource(error) === STACK_OVERFLOW;
}
