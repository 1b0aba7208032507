/** Reading one guest stack, the running one or a saved one, from its top. See `call-stack.ts`. */
import { Node } from "../nodes/node";
import type { Activation, GuestCaller, SuspendedCode } from "./call-stack";
import { Frame } from "./frame";
import type { RootNode } from "./root-node";
import type { SavedStack } from "./saved-stack";

export type WalkableStack = Readonly<Omit<SavedStack, "states">>;

/** It may add a few more than `limit`. `top` is where the innermost activation is, if that is known. */
export function addActivations(
  stack: WalkableStack,
  found: Activation[],
  limit: number,
  top?: Node,
): void {
  for (let depth = stack.depth - 1; depth >= 0 && found.length < limit;) {
    const entry = entryAt(stack, depth);
    const next = depth === stack.depth - 1 ? top : callerAbove(stack, depth);
    const caller = next instanceof Node ? next : undefined;
    if (entry instanceof Frame) {
      found.push(describe(stack, entry.root, caller, entry.args[0], depth--));
      continue;
    }
    for (const { root, location, callee } of entry.activations) {
      found.push(
        describe(stack, root, location ?? caller, callee ?? stack.callees[depth], depth--),
      );
    }
  }
}

export function addFrames(stack: WalkableStack, found: Frame[], limit: number): void {
  for (let above = stack.depth; above > 0 && found.length < limit;) {
    const entry = entryAt(stack, above - 1);
    above -= entry instanceof Frame ? 1 : entry.activations.length;
    if (entry instanceof Frame) found.push(entry);
    else found.push(...entry.frames(stack.spills?.[above] ?? [], above, stack.callers[above]));
  }
}

function describe(
  { unwound }: WalkableStack,
  root: RootNode,
  location: Node | undefined,
  first: unknown,
  depth: number,
): Activation {
  const callee = root.soleClosure && first;
  const unwoundCallers = unwound?.get(depth);
  return unwoundCallers === undefined
    ? { root, location, callee }
    : { root, location, callee, unwoundCallers };
}

function callerAbove(stack: WalkableStack, depth: number): GuestCaller {
  return depth + 1 < stack.depth ? stack.callers[depth + 1] : undefined;
}

function entryAt(stack: WalkableStack, depth: number): Frame | SuspendedCode {
  const caller = callerAbove(stack, depth);
  return caller === undefined || caller instanceof Node ? stack.entries[depth]! : caller;
}
