import type { RootNode } from "../calls/root-node";
import type { Node } from "../nodes/node";
import type { Assumption } from "../speculation/assumption";
import type { Unit } from "../tiering/units";

/** Something the compiler did, or could not do, at one place. */
export interface CompilationNote {
  readonly kind: "inlined" | "call" | "allocation" | "loop" | "bailout";
  readonly message: string;
  /** The guest function that was inlined. */
  readonly callee?: RootNode;
  /** The guest node that was being compiled. */
  readonly node: Node | undefined;
  /** The TypeScript line, as `file:line`. */
  readonly hostLocation: string | undefined;
}

/** A way out of compiled code. */
export interface ExitSite {
  /** What the JavaScript calls it. */
  readonly name: string;
  /** Stands for this exit, in the events of the activations that take it. */
  readonly site: object;
  readonly reason: string;
  readonly node?: Node;
  readonly hostLocation?: string;
}

/** How general a node has become. */
export type NodeState = "uninitialized" | "specialized" | "polymorphic" | "generic";

/** Why compiled code was discarded. Tools go by this, and show the `reason` to people. */
export type InvalidationCause =
  /** The exit of the event just before. */
  | { readonly kind: "exit" }
  /** A node was rewritten, replaced or inserted in the tree of `root`. */
  | { readonly kind: "tree"; readonly root: RootNode }
  | { readonly kind: "assumption"; readonly assumption: Assumption }
  /** The unit has earned a better compilation. */
  | { readonly kind: "promotion" };

export type EngineEvent =
  | {
      readonly kind: "rewrite";
      readonly node: Node;
      readonly description: string;
      /** Absent unless the node has named its new state. */
      readonly state?: NodeState;
    }
  | {
      readonly kind: "compilation";
      readonly unit: Unit;
      readonly javaScript: string;
      /** The text of the graph that the JavaScript was made from. */
      printGraph(): string;
      readonly milliseconds: number;
      readonly notes: readonly CompilationNote[];
      readonly exits: readonly ExitSite[];
    }
  /** A unit has got baseline code. `reason` tells what became of the last, if it had some. */
  | {
      readonly kind: "baseline";
      readonly unit: Unit;
      readonly javaScript: string;
      readonly milliseconds: number;
      readonly reason: string | undefined;
    }
  /** A hot unit is not optimized, or its optimized code keeps being discarded. */
  | { readonly kind: "bailout"; readonly unit: Unit; readonly reason: string }
  /** Compiled code was discarded. */
  | {
      readonly kind: "invalidation";
      readonly unit: Unit;
      readonly reason: string;
      readonly cause: InvalidationCause;
    }
  /** A running activation left compiled code. */
  | {
      readonly kind: "exit";
      readonly unit: Unit;
      readonly reason: string;
      readonly node: Node | undefined;
      readonly hostLocation: string | undefined;
      /** That of one of its compilation's `exits`. */
      readonly site: object;
      /** Taken only because of `deopt-stress`. */
      readonly forced: boolean;
    }
  /** A loop was compiled to a GPU kernel. */
  | { readonly kind: "kernel"; readonly loop: Node; readonly ptx: string }
  /** Where a hot loop over arrays ran, or why it stayed on the CPU. */
  | {
      readonly kind: "offload";
      readonly loop: Node;
      readonly message: string;
      readonly isRefusal: boolean;
    };
