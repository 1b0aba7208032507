import type { Assumption, CompilationNote, Context, Node } from "perigord/runtime/internal";
import type { CompiledCode } from "../../deopt/compiled-code";
import { ControlFlow } from "../../graph/control-flow";
import { Graph, type Variable } from "../../graph/graph";
import { ANY, NUMBER } from "../../graph/types";
import { Budget } from "./budget";
import type { Catalog } from "./catalog";
import { Facts } from "./facts";
import { hostLocationOf, type Method, type Place } from "./invocation";
import type { LoopPlan } from "./loop-plan";
import type { Outcome, State } from "./state";
import type { Virtual } from "./values";

/** What all paths of one compilation share. */
export class Evaluation {
  readonly graph = new Graph();
  readonly facts = new Facts();
  readonly budget = new Budget();
  readonly notes: (CompilationNote & { readonly subject: Variable | undefined })[] = [];
  readonly context: Context;
  /** The unit's first parameter: its place on the guest stack. */
  readonly depth: Variable = this.graph.newVariable(NUMBER);
  /** The unit's depth and, for a function, what called it. A running loop is on the stack already. */
  readonly linkage: readonly Variable[];
  /** Whether the unit must put its first argument on the guest stack, along with its caller. */
  storesOwnCallee = false;
  /** Whether the unit goes straight to the code of some guest function. */
  callsGuest = false;
  /** What is known of each loop's header, by the place of the loop. */
  readonly loopPlans = new Map<string, LoopPlan>();
  virtualCount = 0;
  /**
   * The oldest virtual object whose contents have been used. A constructor that uses an object
   * older than its own cannot be run again.
   */
  oldestTouched = 0;
  widestExit = 0;
  /** The language checks its integers, so their ranges are worth more passes over a loop. */
  hasIntegers = false;
  /** How many constructors are being tried. No exit is forced inside one. */
  constructorDepth = 0;
  /** The live frame whose slots a loop's unit has taken into variables. */
  borrowedFrame: Virtual | undefined = undefined;
  /** Whether other code may hold a reference to that frame. */
  isFrameShared = false;
  private readonly inlinedMethods = new Set<Method>();
  private readonly paths = new Map<unknown, Map<unknown, number>>();
  private pathCount = 0;

  constructor(
    readonly code: CompiledCode,
    readonly catalog: Catalog,
    /** Runs a state's invocation to its end. Operations call back into control flow through it. */
    readonly evaluateMethod: (state: State) => Outcome[],
  ) {
    this.context = code.unit.root.context;
    this.linkage =
      code.unit.kind === "loop" ? [this.depth] : [this.depth, this.graph.newVariable(ANY)];
    this.graph.entry.parameters.push(...this.linkage);
  }

  /** Makes the code rely on an assumption, if that holds. Traces name the first `place` that does. */
  assume(assumption: Assumption, place?: Place): boolean {
    const { assumptions, assumedAt } = this.code;
    if (assumption.isValid() && !assumptions.has(assumption)) {
      assumptions.add(assumption);
      if (place !== undefined) assumedAt.set(assumption, hostLocationOf(place));
    }
    return assumption.isValid();
  }

  /** Lets the strings of a method's source stand in the generated source too. */
  admitLiterals(method: Method): void {
    if (this.inlinedMethods.has(method)) return;
    this.inlinedMethods.add(method);
    for (const value of method.ir.constants) {
      if (typeof value === "string") this.graph.literals.add(value);
    }
  }

  /** A number for the place that `step` leads to from the place `path`. */
  extendPath(path: number, step: Node | undefined): number {
    let paths = this.paths.get(step);
    if (paths === undefined) this.paths.set(step, (paths = new Map()));
    if (!paths.has(path)) paths.set(path, ++this.pathCount);
    return paths.get(path)!;
  }

  /** The notes that apply to the graph as it is now, each once. */
  currentNotes(): CompilationNote[] {
    const { order } = new ControlFlow(this.graph);
    const kept = new Set(order.flatMap((block) => block.instructions.map(({ result }) => result)));
    const distinct = new Map<string, CompilationNote>();
    for (const { subject, ...note } of this.notes) {
      if (subject !== undefined && !kept.has(subject)) continue;
      distinct.set(`${this.extendPath(0, note.node)} ${note.hostLocation} ${note.message}`, note);
    }
    return [...distinct.values()];
  }

  /**
   * Returns a function that undoes the budget and the notes of the code made from now on. The
   * blocks of that code stay in the graph, unreachable.
   */
  savePoint(): () => void {
    const { size, inlinedNodes, effects } = this.budget;
    const noteCount = this.notes.length;
    return () => {
      Object.assign(this.budget, { size, inlinedNodes, effects });
      this.notes.length = noteCount;
    };
  }
}
