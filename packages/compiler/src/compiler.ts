import {
  CodeRegistry,
  type Compiler,
  type Context,
  type FunctionUnit,
  isHostStackOverflow,
  type LoopUnit,
  NoGpuError,
  StaleCodeError,
  Stress,
} from "perigord/runtime/internal";
import { CompiledCode } from "./deopt/compiled-code";
import { Speculations } from "./deopt/speculations";
import { Bailout } from "./evaluator/state/budget";
import { Catalog } from "./evaluator/state/catalog";
import type { OffloadPass } from "./graph/offload";
import { printGraph } from "./graph/print-graph";
import { runPipeline } from "./pipeline";

declare const performance: { now(): number };

export interface CompilerOptions {
  readonly offload?: OffloadPass;
}

const AWAKE_CAPACITY = 200;

/** What the compiler remembers of one context. */
interface History {
  readonly speculations: Speculations;
  readonly stress: Stress | undefined;
  readonly registry: CodeRegistry;
}

/** Compiles hot units by partial evaluation. */
export class PartialEvaluatingCompiler implements Compiler {
  private readonly histories = new WeakMap<Context, History>();
  private readonly catalog = new Catalog();
  private compilations = 0;
  /**
   * The host has refused to make a function from text. It would report each further attempt as a
   * violation, so none is made.
   */
  private isForbidden = false;

  constructor(private readonly options: CompilerOptions = {}) {}

  requireGpu(): void {
    const { offload } = this.options;
    if (offload === undefined) throw new NoGpuError("this host has no offloader");
    offload.requireGpu();
  }

  compile(unit: FunctionUnit | LoopUnit): void {
    if (this.isForbidden) return unit.bailOut("the host forbids generating code");
    const { context } = unit.root;
    try {
      if (!this.historyOf(context).registry.wake(unit)) this.compileAnew(unit);
    } catch (error) {
      if (isHostStackOverflow(error) || error instanceof StaleCodeError) throw error;
      if (error instanceof EvalError) {
        this.isForbidden = true;
        return this.compile(unit);
      }
      if (error instanceof Bailout) return unit.bailOut(error.message);
      if (context.verify) throw error;
      // The interpreter can always do the job, so even a bug here must not end the program.
      unit.bailOut(`an internal error: ${(error as Error).stack}`);
    }
  }

  private compileAnew(unit: FunctionUnit | LoopUnit): void {
    const { context } = unit.root;
    const start = context.listener && performance.now(); // The first use of the clock takes 3 ms.
    const { speculations, stress, registry } = this.historyOf(context);
    const code = new CompiledCode(unit, speculations, stress);
    const { evaluation, javaScript } = runPipeline(code, {
      catalog: this.catalog,
      offload: this.options.offload,
      serialNumber: ++this.compilations,
    });
    code.entry = javaScript.instantiate();
    code.size = evaluation.budget.size;
    registry.add(code);
    context.listener?.({
      kind: "compilation",
      unit,
      javaScript: javaScript.text,
      printGraph: () => printGraph(evaluation.graph),
      milliseconds: performance.now() - start!,
      notes: evaluation.currentNotes(),
      exits: Array.from(javaScript.exits, ([name, exit]) => ({
        name,
        site: exit,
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
        registry: new CodeRegistry(AWAKE_CAPACITY),
      });
    }
    return this.histories.get(context)!;
  }
}
