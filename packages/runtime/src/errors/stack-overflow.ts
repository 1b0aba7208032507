import type { Node } from "../nodes/node";
import { GuestException } from "./guest-exception";

/** The guest recursed until the host's stack was full. */
export class StackOverflowException extends GuestException {
  constructor(location?: Node) {
    super("Resource exhausted: Stack overflow", location);
  }
}

/** Whether `error` is the JavaScript engine's report of a full stack. */
export function isHostStackOverflow(error: unknown): boolean {
  return error instanceof RangeError && error.message.startsWith("Maximum call stack size");
}
