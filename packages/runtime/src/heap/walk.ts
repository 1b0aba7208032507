/** Finds what a guest keeps alive. It goes by the fields of objects, so it needs to know no language. */
import { Foreign } from "../allocation/counter";
import { SavedStack } from "../calls/saved-stack";
import type { Context } from "../context/context";
import { Assumption } from "../speculation/assumption";
import { Unit } from "../tiering/units";

/** Gives what an object keeps alive, or `undefined` for the contents of all its fields. */
export type References = (object: object) => readonly unknown[] | undefined;

export function contentsOf(object: object): readonly unknown[] {
  if (Array.isArray(object)) return object;
  // Its spill areas only repeat what frames hold, and keep variables whose scope has ended.
  if (object instanceof SavedStack)
    return [object.entries, object.callers, object.callees, object.states];
  if (object instanceof Map) return [...object.keys(), ...object.values()];
  if (object instanceof Set) return [...object];
  return ArrayBuffer.isView(object) ? [] : Object.values(object);
}

/** The objects that the language's instance, the guest's frames and its continuations lead to. */
export function findReachable(context: Context, referencesOf: References): Set<object> {
  const reached = new Set<object>([
    context.language,
    ...context.waitingTasks,
    ...context.stack.frames(),
  ]);
  if (context.stack.continuation !== undefined) reached.add(context.stack.continuation);
  for (const object of reached) {
    if (object === context || object === context.stack || isForeignOrCode(object)) continue;
    const references = referencesOf(object) ?? contentsOf(object);
    for (let index = 0; index < references.length; index++) {
      const reference = references[index];
      if (typeof reference === "object" && reference !== null) reached.add(reference);
    }
  }
  return reached;
}

/** Compiled code, which assumptions list, is the engine's, and differs from tier to tier. */
function isForeignOrCode(object: object): boolean {
  return object instanceof Foreign || object instanceof Unit || object instanceof Assumption;
}
