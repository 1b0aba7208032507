/**
 * What a page knows of a run: plain data, written into it as JSON. Sources, forms, nodes, units and
 * events refer to each other by index. While the run lasts, `N` is a live node instead.
 */

/** In the order in which a node passes through them. */
export const STATES = ["uninitialized", "specialized", "polymorphic", "generic"] as const;
export type State = (typeof STATES)[number];

export interface Report {
  readonly title: string;
  readonly milliseconds: number;
  readonly ending: Ending;
  readonly sources: readonly SourceText[];
  readonly forms: readonly NodeForm[];
  /** The trees in preorder, then the nodes that only events still know. */
  readonly nodes: readonly NodeRecord[];
  /** How many of `nodes` belong to the trees. */
  readonly treeSize: number;
  readonly units: readonly UnitRecord[];
  readonly events: readonly RunEvent[];
  /** All that happened, whether it was kept or not. */
  readonly totals: Readonly<Record<EventKind, number>>;
  /** Each kind of thing that was left out. */
  readonly omissions: readonly string[];
}

export interface Ending {
  readonly message: string;
  readonly isError: boolean;
  readonly node?: number;
}

export interface SourceText {
  readonly name: string;
  readonly text: string;
}

/** All that is shown of a node but its place. Most nodes share theirs with many others. */
export interface NodeForm {
  readonly name: string;
  /** Absent for a node that does not rewrite itself. */
  readonly state?: State;
  readonly specializations: readonly Specialization[];
  /** Profiles and `@CompilationFinal` fields, as `name` for a flag or `name: value`. */
  readonly fields: readonly string[];
}

export interface Specialization {
  readonly name: string;
  readonly status: "active" | "unused" | "excluded";
  /** The cached values of each entry. */
  readonly entries: readonly string[];
}

/** Stands for a missing parent or source. */
export const NONE = -1;

/** `label` is the parent's field that holds the node, or the name of a root. */
export type NodeRecord = readonly [
  parent: number,
  label: string,
  form: number,
  source: number,
  start: number,
  end: number,
];

/** A function or a loop that was compiled, or a loop that was considered for offloading. */
export interface UnitRecord<N = number> {
  readonly kind: "function" | "loop" | "offload";
  readonly name: string;
  readonly node: N;
  /** A function has a unit for each number of arguments. */
  readonly arity?: number;
}

/** A note of the compiler, or an exit in its code. */
export interface Remark<N = number> {
  /** The kind of the note, or the exit's name in the code. */
  readonly name: string;
  readonly message: string;
  readonly node?: N;
  readonly hostLocation?: string;
  /** The root of the function that was inlined. */
  readonly callee?: N;
}

interface Occurrence<Kind, N> {
  readonly kind: Kind;
  /** Milliseconds since the run began. */
  readonly time: number;
  readonly message: string;
  readonly unit?: number;
  node?: N;
  hostLocation?: string;
}

interface Translation {
  /** How long it took, up to `time`. */
  readonly milliseconds: number;
  readonly characters: number;
  /** Absent, with the notes and exits, once too much code has been kept. */
  readonly code?: string;
}

/** Baseline code. The message tells what became of the unit's last, if it had some. */
export interface Printing<N = number> extends Occurrence<"baseline", N>, Translation {}

export interface Compilation<N = number> extends Occurrence<"compilation", N>, Translation {
  readonly notes: readonly Remark<N>[];
  readonly exits: readonly Remark<N>[];
}

/** All that left one compilation at one place. */
export interface Exit<N = number> extends Occurrence<"exit", N> {
  /** Its name in the code, and which compilation of the unit that code is, counted from 1. */
  readonly name: string;
  readonly version: number;
  count: number;
  lastTime: number;
  /** The first of them discarded the code. */
  discards: boolean;
}

/** Its node is the one to blame, or for an assumption the call that was running. */
export interface Invalidation<N = number> extends Occurrence<"invalidation", N> {
  cause: "exit" | "rewrite" | "assumption";
  change?: Change;
}

export interface Change {
  readonly before: Knowledge;
  after: Knowledge;
}

/** What a node has learned so far, in pieces as small as what can change. */
export interface Knowledge {
  readonly state?: State;
  /** Each active specialization, or each of its cache entries. */
  readonly cases: readonly string[];
  /** Those of the node and of its profiles, cached or not. */
  readonly fields: readonly string[];
}

export type RunEvent<N = number> =
  | Printing<N>
  | Compilation<N>
  | Exit<N>
  | Invalidation<N>
  | (Occurrence<"rewrite", N> & { readonly state: State })
  | (Occurrence<"kernel", N> & { readonly code?: string })
  | Occurrence<"bailout", N>
  | Occurrence<"offload", N>
  | Occurrence<"refusal", N>;

export type EventKind = RunEvent["kind"];

/** What events of each kind are called. */
export const PLURALS: Readonly<Record<EventKind, string>> = {
  rewrite: "rewrites",
  baseline: "baseline printings",
  compilation: "compilations",
  exit: "exits",
  invalidation: "discards",
  bailout: "bail-outs",
  kernel: "kernels",
  offload: "offload reports",
  refusal: "offload refusals",
};
