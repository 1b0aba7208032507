import { countEntry } from "../allocation/counter";
import { inInterpreter } from "./directives";

/**
 * Call this in the constructor of a guest value that can hold others, such as a closure. Compiled code
 * runs the constructor only of an object that escapes, so the others cost nothing and do not count.
 */
export function countObject(): void {
  if (inInterpreter()) countEntry();
}
