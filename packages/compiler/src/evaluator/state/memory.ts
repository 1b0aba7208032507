/**
 * The recent loads and stores of one path, newest first, so that a field is loaded and tested only
 * once. Whatever may write to anything, such as a residual call, empties it.
 */
import type { Operand } from "../../graph/graph";
import { isSameValue } from "./values";

/** How many earlier accesses are searched. V8 finds the older ones. */
const HORIZON = 48;

export class Access {
  readonly count: number;

  constructor(
    readonly isStore: boolean,
    readonly object: Operand,
    readonly key: string,
    /** `undefined` if what a load would give is not known. */
    readonly value: Operand | undefined,
    readonly older: Memory,
  ) {
    this.count = (older?.count ?? 0) + 1;
  }
}

export type Memory = Access | undefined;

export function recall(memory: Memory, object: Operand, key: string): Operand | undefined {
  for (let age = 0; memory !== undefined && age < HORIZON; age++, memory = memory.older) {
    if (memory.key !== key) continue;
    if (isSameValue(memory.object, object)) return memory.value;
    if (memory.isStore) return undefined; // The two objects may be one.
  }
  return undefined;
}

/** What is known after two paths have joined. */
export function commonMemory(a: Memory, b: Memory): Memory {
  for (let age = 0; a !== b; age++) {
    if (a === undefined || b === undefined || age > HORIZON) return undefined;
    if (a.count < b.count) [a, b] = [b, a];
    if (a.isStore) return undefined;
    a = a.older;
  }
  return a;
}
