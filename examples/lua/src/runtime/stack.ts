/**
 * Lua's stack levels, made from the framework's activations. A builtin has no activation, since its
 * node sits in its caller's tree; and most tail calls still have theirs, which Lua must not see.
 *
 *     activations, with the node that each is at         levels
 *     g     BuiltinNode(error)                           0 error, 1 g
 *     f     a tail call                                  2 (tail call)
 *     main  a call inside BuiltinNode(pcall)             3 pcall, 4 main
 */
import {
  type Activation,
  CallSiteNode,
  type Node,
  type RootNode,
  type SourceSection,
} from "perigord";
import { LuaNode, type Name } from "../nodes/lua-node";
import type { Closure } from "./functions";

export interface Level {
  readonly kind: "lua" | "builtin" | "tail";
  /** For a Lua function: its root, and the node that it is at. For a builtin: its node. */
  readonly root?: RootNode;
  readonly node?: Node;
  /** For a Lua function: the closure that runs. */
  readonly closure?: Closure;
  /** For a Lua function that is still on the stack: its place among the activations. */
  readonly depth?: number;
}

/** Roots that only hold builtins come between levels, but never so many in a row. */
const SPARE_ACTIVATIONS = 4;

/** The levels as seen from a running node, from level 0 on; at least `count`, if there are so many. */
export function levelsAt(node: Node, count: number = Infinity): Level[] {
  const activations = node.getContext().stack.activations(2 * count + SPARE_ACTIVATIONS);
  if (activations[0]?.root === node.getRoot())
    activations[0] = { ...activations[0], location: node };
  return levelsOf(activations, runningThread(node), count === Infinity ? undefined : count);
}

/** What has a stack of its own: a coroutine's call, a run that can wait for the host, or the context. */
export function runningThread(node: Node): object {
  const { stack } = node.getContext();
  return stack.continuation ?? stack;
}

/**
 * The stack of an error has no `thread`, and a handler that it leads through is not followed again. A
 * run of tail calls can have any length, so it is cut to `longestRun`: by default, what a traceback shows.
 */
export function levelsOf(
  activations: readonly Activation[],
  thread?: object,
  longestRun = 2 * SHOWN_LEVELS,
): Level[] {
  const levels: Level[] = [];
  for (const [depth, { root, location, callee }] of activations.entries()) {
    // A coroutine has levels of its own.
    if (activations[depth - 1]?.startsContinuation) break;
    const isTailCall = location instanceof CallSiteNode && location.kind === "tail";
    const tailCalls = (activations[depth - 1]?.unwoundCallers ?? 0) + (isTailCall ? 1 : 0);
    for (let i = 0; i < Math.min(tailCalls, longestRun); i++) levels.push({ kind: "tail" });
    if (isTailCall) continue;
    for (let node = location; node !== undefined; node = node.getParent()) {
      if (!(node instanceof LuaNode)) continue;
      const unwound = thread && node.unwound?.get(thread);
      if (unwound !== undefined) return [...levels, ...levelsOf(unwound)];
      if (node.isBuiltin) levels.push({ kind: "builtin", node });
      // Builtins are below the nodes that have a place in the source.
      if (node.blame !== undefined) break;
    }
    // A root that only holds a builtin has no closure.
    if (callee !== undefined)
      levels.push({
        kind: "lua",
        root,
        node: location,
        closure: callee as Closure,
        depth: thread && depth,
      });
  }
  return levels;
}

/** The nearest node at or above this one that an error would blame. */
function blamed(start: Node | undefined): LuaNode | undefined {
  let node = start;
  while (node !== undefined && !(node instanceof LuaNode && node.blame !== undefined))
    node = node.getParent();
  return node;
}

/** The line that a Lua function is at. */
export function lineOf({ kind, node, root }: Level): number | undefined {
  const section: SourceSection | undefined =
    kind === "lua" ? (node ?? root)?.getSourceSection() : undefined;
  return section?.source.positionAt(blamed(node)?.blame ?? section.start).line;
}

/** What messages start with, as in `file.lua:7: `. It is empty for a level that has no line. */
export function positionOf(level: Level | undefined): string {
  if (level?.kind !== "lua") return "";
  return `${level.root!.getSourceSection()!.source.name}:${lineOf(level)}: `;
}

/** The name by which a level has called the one before it. */
export function calleeNameAt(caller: Level | undefined): Name | undefined {
  return caller?.kind === "lua" ? blamed(caller.node)?.nameCallee() : undefined;
}

/** A long traceback shows this many levels at each end. */
const SHOWN_LEVELS = 11;

export function traceback(levels: readonly Level[]): string {
  const lines = levels.map((level, index) => {
    if (level.kind === "tail") return "(tail call): ?";
    const place = level.kind === "lua" ? positionOf(level) : "[C]: ";
    const name = calleeNameAt(levels[index + 1]);
    if (name !== undefined) return `${place}in function '${name.text}'`;
    if (level.root === undefined) return `${place}?`;
    if (level.root.name === "main chunk") return `${place}in main chunk`;
    const { source, line } = level.root.getSourceSection()!;
    return `${place}in function <${source.name}:${line}>`;
  });
  if (lines.length > 2 * SHOWN_LEVELS)
    lines.splice(SHOWN_LEVELS, lines.length - 2 * SHOWN_LEVELS, "...");
  return ["stack traceback:", ...lines].join("\n\t");
}
