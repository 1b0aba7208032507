/**
 * Which guest calls are inlined. Compiling a node costs as much as thousands of calls, so at first
 * a unit gets only small callees. It counts the calls that it makes to the others, and once those
 * have cost about what inlining them would, it is promoted: compiled again with the full budget.
 */
import { DirectCallNode, LoopNode, type Node, type RootNode } from "perigord/runtime/internal";
import { Constant } from "../../graph/graph";
import { ANY } from "../../graph/types";
import type { GuestActivation } from "../state/invocation";
import type { State } from "../state/state";

interface Limits {
  readonly calleeNodes: number;
  /** Functions up to this size are inlined into themselves, twice over. */
  readonly recursiveNodes: number;
  readonly inlinedNodes: number;
  readonly size: number;
}

const EARLY: Limits = { calleeNodes: 200, recursiveNodes: 100, inlinedNodes: 400, size: 4000 };
/** The size is well below the 60 KB of bytecode past which V8 does not optimize a function. */
const FULL: Limits = { calleeNodes: 900, recursiveNodes: 300, inlinedNodes: 2000, size: 12_000 };

/** Functions of this many nodes cost less than a call, and are inlined wherever they are met. */
const TRIVIAL_NODES = 16;
const MAX_DEPTH = 12;
const MAX_RECURSIVE_COPIES = 2;
/** Iterations per call. */
const SHORT_LOOP = 4;
const LONG_LOOP = 30;
const MIN_FREQUENCY = 0.05;
const MIN_RECURSIVE_FREQUENCY = 0.15;

/** Gives the obstacle to inlining a call, or else takes the callee from the unit's budget. */
export function decideInlining(
  state: State,
  root: RootNode,
  frequency: number,
): string | undefined {
  const {
    budget,
    code: { promotion, unit },
  } = state.evaluation;
  const { nodes } = surveyOf(state, root);
  const obstacle = obstacleWithin(FULL, state, root, frequency);
  if (obstacle !== undefined) return obstacle;
  // A unit that keeps being discarded inlines less each time, and so depends on fewer trees.
  const early = { ...EARLY, inlinedNodes: EARLY.inlinedNodes / 2 ** unit.compilations };
  if (promotion !== undefined && obstacleWithin(early, state, root, frequency) !== undefined) {
    promotion.addCandidate(root, nodes).addCandidate(unit.root, surveyOf(state, unit.root).nodes);
    state.emit("call", [new Constant(promotion.countCall), new Constant(promotion)], ANY, "write");
    return "it has yet to prove worth it";
  }
  if (nodes > TRIVIAL_NODES) budget.inlinedNodes += nodes;
  return undefined;
}

function obstacleWithin(
  limits: Limits,
  state: State,
  root: RootNode,
  frequency: number,
): string | undefined {
  const { budget, context } = state.evaluation;
  const { guest } = state.invocation;
  let copies = 0;
  for (let outer: GuestActivation | undefined = guest; outer !== undefined; outer = outer.caller) {
    if (outer.root === root) copies++;
  }
  const { nodes, hasLoop, callsItself } = surveyOf(state, root);
  // A loop is evaluated at least twice, so its nodes count double.
  const weight = hasLoop ? 2 * nodes : nodes;
  if (root.context !== context) return "it belongs to another context";
  if (root.suspendsOften) return "it is often suspended";
  if (copies > (weight <= limits.recursiveNodes ? MAX_RECURSIVE_COPIES : 0))
    return "it is recursive";
  // A recursive function spends its time in its own unit, so a copy of its first level in another
  // unit would gain nothing.
  if (callsItself !== copies > 0) return "it is recursive";
  if (guest.depth >= MAX_DEPTH) return "calls are nested too deeply";
  if (nodes <= TRIVIAL_NODES && copies === 0) return undefined;
  if (weight > limits.calleeNodes) return "it is too large";
  if (frequency < (copies > 0 ? MIN_RECURSIVE_FREQUENCY : MIN_FREQUENCY))
    return "it is seldom called here";
  const iterations = root.heat / root.getCallTarget().calls;
  if (copies > 0 && iterations > SHORT_LOOP) return "it is recursive";
  // Inlining gains little for a function with a long loop, so such a function may use only a share
  // of the budget.
  const share = iterations > LONG_LOOP ? 1 / 3 : copies > 0 ? 1 / 2 : 1;
  const isSpent =
    budget.inlinedNodes + nodes > share * limits.inlinedNodes || budget.size > share * limits.size;
  return isSpent ? "the unit has used its budget" : undefined;
}

interface Survey {
  /** The tree's size, or else enough to tell that it is too large. */
  readonly nodes: number;
  readonly hasLoop: boolean;
  readonly callsItself: boolean;
}

/** Holds the latest survey of a tree, and the version of the tree that it is of. */
function newSurveyCache(): { survey?: Survey; version?: number } {
  return {};
}

function surveyOf({ evaluation: { catalog } }: State, root: RootNode): Survey {
  const cache = catalog.recall(newSurveyCache, root);
  const version = root.treeVersion;
  if (cache.version !== version) Object.assign(cache, { survey: survey(root), version });
  return cache.survey!;
}

function survey(root: RootNode): Survey {
  const tree: Node[] = [root];
  for (let next = 0; next < tree.length && tree.length <= FULL.calleeNodes; next++) {
    for (const child of tree[next].getChildren()) tree.push(child);
  }
  return {
    nodes: tree.length,
    hasLoop: tree.some((node) => node instanceof LoopNode),
    callsItself: tree.some((node) => node instanceof DirectCallNode && node.target.root === root),
  };
}
