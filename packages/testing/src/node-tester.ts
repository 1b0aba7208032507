import {
  type Context,
  introspect,
  type Language,
  type Mode,
  type Node,
  type NodeInfo,
  type NodeState,
  type SpecializationInfo,
} from "perigord";
import { CheckFailure, showValue } from "./failure";
import { MountedNode, type NodeFactory, type NodeOptions } from "./mounted-node";
import { checkOptimized, type OptimizedOptions } from "./optimized";
import { ordersOf, warmUpOrders } from "./orders";
import type { Outcome } from "./outcome";
import { keepCompiled } from "./session";

type Values = readonly unknown[];

/** The values of several runs. A function makes them anew for each context. */
export type Inputs<L extends Language = Language> =
  readonly Values[] | ((context: Context<L>) => readonly Values[]);

export interface ConsistencyOptions {
  /** What to compare of a result, for values that belong to their context. */
  readonly view?: (result: never) => unknown;
}

/** Puts a node in a tree of its own, as in `testNode(createAddNode).run(1, 2)`. */
export function testNode<N extends Node, L extends Language = Language>(
  factory: NodeFactory<N>,
  options: NodeOptions<L> = {},
): NodeTester<N, L> {
  return new NodeTester(factory, options);
}

export class NodeTester<N extends Node = Node, L extends Language = Language> {
  private readonly mounted: MountedNode<L>;

  /** Use `testNode`. */
  constructor(
    private readonly factory: NodeFactory<N>,
    private readonly options: NodeOptions<L>,
  ) {
    this.mounted = this.mount("no-compile");
  }

  /** Interprets the node. The values are those of its children, then the operands of `execute`. */
  run(...values: unknown[]): unknown {
    return this.mounted.run(values);
  }

  /** The node, or the one that has replaced it. */
  get node(): N {
    return this.mounted.root.subject as N;
  }

  get context(): Context<L> {
    return this.mounted.session.context;
  }

  /** All that the node has printed. */
  get output(): string {
    return this.mounted.session.output;
  }

  get state(): NodeState {
    return this.info().state;
  }

  /** The names of the active specializations, in the order in which they are tried. */
  get active(): string[] {
    return this.namesOf(({ isActive }) => isActive);
  }

  /** The names of the specializations that were dropped for good. */
  get excluded(): string[] {
    return this.namesOf(({ isExcluded }) => isExcluded);
  }

  /** What has happened to the node and its cached nodes, in the words of `--trace=rewrites`. */
  get rewrites(): string[] {
    const { session, root } = this.mounted;
    return session.events.flatMap((event) => {
      if (event.kind !== "rewrite" || event.node.getRoot() !== root) return [];
      const subject = event.node.getParent() === root ? "" : `${event.node.getNodeName()} `;
      return [subject + event.description];
    });
  }

  /** The cached values of each of a specialization's entries, by parameter name. */
  entries(specialization: string): SpecializationInfo["entries"] {
    const found = this.info().specializations.find(({ name }) => name === specialization);
    if (found !== undefined) return found.entries;
    const known = this.namesOf(() => true).join(", ");
    throw new CheckFailure(`There is no specialization "${specialization}" among ${known}.`);
  }

  /**
   * Checks that each input gives what it gives on a fresh node, whichever inputs came before it,
   * and in every tier.
   */
  assertConsistent(inputs: Inputs<L>, { view }: ConsistencyOptions = {}): void {
    const observe = (mounted: MountedNode, values: Values): Outcome =>
      mounted.session.observe(() => {
        const result = mounted.run(values);
        return view === undefined ? result : view(result as never);
      });
    const expected = valuesFor(this.mount("no-compile"), inputs).map((_, index) => {
      const mounted = this.mount("no-compile");
      return observe(mounted, valuesFor(mounted, inputs)[index]);
    });

    const check = (mode: Mode, order: readonly number[]): void => {
      const mounted = this.mount(mode);
      const all = valuesFor(mounted, inputs);
      if (mode === "compile-immediately" || mode === "deopt-stress") keepCompiled(mounted.root);
      // The first run of an input may rewrite the node, and the second then runs the new state.
      const runs = [...order.flatMap((index) => [index, index]), ...order];
      runs.forEach((index, step) => {
        const outcome = observe(mounted, all[index]);
        if (outcome.equals(expected[index])) return;
        const earlier = [...new Set(runs.slice(0, step))].map((each) => showValues(all[each]));
        throw new CheckFailure(
          `${mounted.root.name} is inconsistent on ${showValues(all[index])}.`,
          [
            `Fresh and interpreted, it ${expected[index]}.`,
            `${TIERS[mode]}${step === 0 ? "" : ` after ${earlier.join(", ")}`}, it ${outcome}.`,
          ],
        );
      });
    };
    for (const order of warmUpOrders(expected.length)) check("no-compile", order);
    for (const order of ordersOf(expected.length, 1)) {
      check("compile-immediately", order);
      check("baseline", order);
      check("deopt-stress", order);
    }
  }

  /**
   * Warms a fresh node up on the inputs, compiles it, and checks that no call or allocation is
   * left. Returns the JavaScript.
   */
  assertOptimized(inputs: Inputs<L>, options: OptimizedOptions = {}): string {
    const mounted = this.mount("no-compile");
    const all = valuesFor(mounted, inputs);
    const run = (): void => all.forEach((values) => mounted.run(values));
    run();
    return checkOptimized(mounted.session, mounted.root, run, options);
  }

  private mount(mode: Mode): MountedNode<L> {
    return new MountedNode(this.factory, this.options, mode);
  }

  private info(): NodeInfo {
    const info = introspect(this.node);
    if (info !== undefined) return info;
    throw new CheckFailure(`${this.node.getNodeName()} has no specializations, and so no state.`);
  }

  private namesOf(test: (specialization: SpecializationInfo) => boolean): string[] {
    const { specializations } = this.info();
    return specializations.filter(test).map(({ name }) => name);
  }
}

const TIERS: Partial<Record<Mode, string>> = {
  "no-compile": "Interpreted",
  baseline: "In baseline code",
  "compile-immediately": "Compiled",
  "deopt-stress": "Compiled with forced exits",
};

function valuesFor<L extends Language>(
  mounted: MountedNode<L>,
  inputs: Inputs<L>,
): readonly Values[] {
  const all = typeof inputs === "function" ? inputs(mounted.session.context) : inputs;
  if (all.length > 0 && all.every(Array.isArray)) return all;
  throw new CheckFailure("Give an array of values for each run, as in [[1, 2], [3, 4]].");
}

function showValues(values: Values): string {
  return `(${values.map(showValue).join(", ")})`;
}
