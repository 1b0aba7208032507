import {
  BailoutError,
  type Baseline,
  CodeRegistry,
  type Context,
  type FunctionUnit,
  isHostStackOverflow,
  type LoopUnit,
  StaleCodeError,
  Stress,
  type Unit,
} from "perigord/runtime/internal";
import { BaselineCode } from "./code/baseline-code";
import { History } from "./code/history";
import { Pricing } from "./code/pricing";
import { printUnit } from "./printer/print-unit";
import { Catalog } from "./printer/state/catalog";
import { Unprintable } from "./printer/state/printing";

declare const performance: { now(): number };

/** Large programs keep this many functions warm, and putting their code to sleep disturbs V8's. */
const AWAKE_CAPACITY = 1500;

interface ContextState {
  readonly registry: CodeRegistry;
  readonly pricing: Pricing;
  readonly stress: Stress | undefined;
}

/** The tier between the interpreter and the partial evaluator. */
export class BaselineCompiler implements Baseline {
  private readonly contexts = new WeakMap<Context, ContextState>();
  private readonly histories = new WeakMap<Unit, History>();
  /** The host has refused to make a function from text. */
  private isForbidden = false;
  private readonly catalog = new Catalog();

  compile(unit: FunctionUnit | LoopUnit): void {
    if (this.isForbidden) return unit.postponeBaseline(Infinity);
    const { context } = unit.root;
    try {
      const state = this.stateOf(context);
      if (state.registry.wake(unit)) return;
      const { heat } = unit.root;
      const price = state.pricing.priceOf(unit);
      // The price may have risen by then, and asking for it on every call would cost time too.
      if (heat < price) unit.postponeBaseline(Math.max(price - heat, heat / 4));
      else this.print(unit, state);
    } catch (error) {
      if (isHostStackOverflow(error) || error instanceof StaleCodeError) throw error;
      // The interpreter can always do the job, so even a bug here must not end the program.
      unit.postponeBaseline(Infinity);
      if (error instanceof EvalError) this.isForbidden = true;
      else if (context.strict && !(error instanceof Unprintable)) {
        throw new BailoutError(`Cannot print ${unit.name}: ${(error as Error).stack}`);
      }
    }
  }

  private print(unit: FunctionUnit | LoopUnit, { registry, pricing, stress }: ContextState): void {
    const { listener } = unit.root.context;
    const start = listener && performance.now(); // The first use of the clock takes 3 ms.
    let history = this.histories.get(unit);
    if (history === undefined) this.histories.set(unit, (history = new History(unit)));
    const printed = printUnit(unit, history.plan, this.catalog, stress);
    registry.add(new BaselineCode(printed, history, pricing));
    pricing.notePrinted(printed.printing.leastNodesRun);
    listener?.({
      kind: "baseline",
      unit,
      javaScript: printed.text,
      milliseconds: performance.now() - start!,
      reason: history.lastDiscard,
    });
  }

  private stateOf(context: Context): ContextState {
    let state = this.contexts.get(context);
    if (state === undefined) {
      const stress = context.mode === "deopt-stress" ? new Stress(context.seed) : undefined;
      state = {
        registry: new CodeRegistry(AWAKE_CAPACITY),
        pricing: new Pricing(context.thresholds.isAdaptive),
        stress,
      };
      this.contexts.set(context, state);
    }
    return state;
  }
}
