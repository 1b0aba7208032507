/** Every step from a hot unit to its JavaScript, in order. */
import { type CompilationNote, VARIADIC } from "perigord/runtime/internal";
import { CompiledCode } from "./deopt/compiled-code";
import { Speculations } from "./deopt/speculations";
import { evaluateFunction } from "./evaluator/evaluate-function";
import { evaluateUnit } from "./evaluator/evaluate-unit";
import { Bailout } from "./evaluator/state/budget";
import type { Catalog } from "./evaluator/state/catalog";
import type { Evaluation } from "./evaluator/state/evaluation";
import type { Graph } from "./graph/graph";
import type { GraphOfHost, OffloadPass } from "./graph/offload";
import { printGraph } from "./graph/print-graph";
import { verifyGraph } from "./graph/verify-graph";
import { emitJavaScript, type JavaScript } from "./javascript/emit";
import { limitDepth } from "./passes/limit-depth";
import { lowerSteps } from "./passes/lower-steps";
import { simplify } from "./passes/simplify";
import { storeCaller } from "./passes/store-caller";

export interface PipelineOptions {
  readonly catalog: Catalog;
  readonly offload: OffloadPass | undefined;
  /** Differs from that of every earlier compilation. */
  readonly serialNumber: number;
}

export function runPipeline(
  code: CompiledCode,
  { catalog, offload, serialNumber }: PipelineOptions,
): { evaluation: Evaluation; javaScript: JavaScript } {
  const { unit } = code;
  const { context } = unit.root;
  const { meter, stack } = context;
  // A kernel inlines some builtins, with no speculation of the unit's and no forced exit.
  const graphOfHost: GraphOfHost = (host) =>
    evaluateFunction(new CompiledCode(unit, new Speculations(), undefined), catalog, host);

  const evaluation = evaluateUnit(code, catalog);
  const { graph } = evaluation;
  const pass = (name: string, run?: () => void): void => {
    run?.();
    if (context.verify) requireValid(graph, name);
  };
  pass("evaluateUnit");
  if (context.strict) refuseBailouts(evaluation.notes);
  pass("simplify", () => simplify(graph));
  if (unit.kind === "function") {
    pass("storeCaller", () => storeCaller(graph, stack, evaluation.storesOwnCallee));
    if (evaluation.callsGuest && stack.limitsCode)
      pass("limitDepth", () => limitDepth(graph, unit));
  }
  if (offload !== undefined) pass("offload", () => offload.run(graph, context, graphOfHost));
  if (meter !== undefined) {
    pass("lowerSteps", () => lowerSteps(graph, meter));
    pass("simplify", () => simplify(graph));
  }
  const hasRest = unit.kind === "function" && unit.arity === VARIADIC;
  return { evaluation, javaScript: emitJavaScript(graph, hasRest, serialNumber) };
}

function requireValid(graph: Graph, pass: string): void {
  const problems = verifyGraph(graph);
  if (problems.length === 0) return;
  throw new Error(
    [`The graph is invalid after ${pass}.`, ...problems, printGraph(graph)].join("\n"),
  );
}

function refuseBailouts(notes: readonly CompilationNote[]): void {
  const note = notes.find(({ kind }) => kind === "bailout");
  if (note === undefined) return;
  const position = note.node?.getSourceSection() ?? "an unknown position";
  throw new Bailout(`${note.message} (${note.hostLocation}, for ${position})`);
}
