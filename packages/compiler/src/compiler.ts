import {
  type CompilationNote,
  type Compiler,
  type Context,
  type FunctionUnit,
  isHostStackOverflow,
  type LoopUnit,
  NoGpuError,
  VARIADIC,
} from "perigord/runtime/internal";
import { CodeRegistry } from "./deopt/code-registry";
import { CompiledCode } from "./deopt/compiled-code";
import { Speculations } from "./deopt/speculations";
import { Stress } from "./deopt/stress";
import { evaluateFunction } from "./evaluator/evaluate-function";
import { evaluateUnit } from "./evaluator/evaluate-unit";
import { Bailout } from "./evaluator/state/budget";
import { ControlFlow } from "./graph/control-flow";
import type { Graph } from "./graph/graph";
import type { OffloadPass } from "./graph/offload";
import { emitJavaScript } from "./javascript/emit";
import { lowerSteps } from "./passes/lower-steps";
import { simplify } from "./passes/simplify";
import { storeCaller } from "./passes/store-caller";

declare const performance: { now(): number };

interface History {
  readonly speculations: Speculations;
  readonly stress: Stress | undefined;
  readonly registry: CodeRegistry;
}

/** Compiles hot units by partial evaluation. */
export class PartialEvaluatingCompiler implements Compiler {
  private readonly histories = new WeakMap<Context, History>();
  /** The host has refused to make a function from text. Each further try would be reported too. */
  private isForbidden = false;

  constructor(private readonly offload?: OffloadPass) {}

  requireGpu(): void {
    if (this.offload === undefined) throw new NoGpuError("this host has no offloader");
    this.offload.requireGpu();
  }

  compile(unit: FunctionUnit | LoopUnit): void {
    if (this.isForbidden) return unit.bailOut("the host forbids generating code");
    try {
      if (!this.historyOf(unit.root.context).registry.wake(unit)) this.runPipeline(unit);
    } catch (error) {
      if (isHostStackOverflow(error)) throw error;
      if (error instanceof EvalError) {
        this.isForbidden = true;
        return this.compile(unit);
      }
      // The interpreter can always do the job, so even a bug here must not end the program.
      unit.bailOut(
        error instanceof Bailout ? error.message : `an internal error: ${(error as Error).stack}`,
      );
    }
  }

  private runPipeline(unit: FunctionUnit | LoopUnit): void {
    const { context } = unit.root;
    const start = context.listener && performance.now(); // The first use of the clock takes 3 ms.
    const { speculations, stress, registry } = this.historyOf(context);
    const code = new CompiledCode(unit, speculations, stress);

    const evaluation = evaluateUnit(code);
    const { graph } = evaluation;
    if (context.strict) refuseBailouts(evaluation.notes);
    simplify(graph);
    if (unit.kind === "function" && evaluation.residualCalls.size > 0) {
      const { stack } = context;
      const callees = evaluation.storesOwnCallee ? stack.callees : undefined;
      storeCaller(graph, new ControlFlow(graph), evaluation.residualCalls, stack.callers, callees);
    }
    this.offload?.run(graph, context, this.graphOf.bind(this, unit));
    if (context.meter !== undefined) lowerSteps(graph, context.meter, evaluation.residualCalls);
    const { text, exits, instantiate } = emitJavaScript(
      graph,
      unit.kind === "function" && unit.arity === VARIADIC,
    );
    code.entry = instantiate();
    registry.add(code);
    context.listener?.({
      kind: "compilation",
      unit,
      javaScript: text,
      milliseconds: performance.now() - start!,
      notes: evaluation.currentNotes(),
      exits: Array.from(exits, ([name, exit]) => ({
        name,
        reason: exit.reason,
        ...exit.locate?.(),
      })),
    });
  }

  private historyOf(context: Context): History {
    if (!this.histories.has(context)) {
      const stress = context.mode === "deopt-stress" ? new Stress(context.seed) : undefined;
      this.histories.set(context, {
        speculations: new Speculations(),
        stress,
        registry: new CodeRegistry(),
      });
    }
    return this.histories.get(context)!;
  }

  /** Kernels inline some builtins. No exit is forced in them, since kernels have none. */
  private graphOf(unit: FunctionUnit | LoopUnit, fn: { length: number }): Graph | undefined {
    return evaluateFunction(new CompiledCode(unit, new Speculations(), undefined), fn);
  }
}

function refuseBailouts(notes: readonly CompilationNote[]): void {
  const note = notes.find(({ kind }) => kind === "bailout");
  if (note === undefined) return;
  const position = note.node?.getSourceSection() ?? "an unknown position";
  throw new Bailout(`${note.message} (${note.hostLocation}, for ${position})`);
}
