/**
 * A unit is something that gets compiled: a function, for one argument count, or a running loop.
 *
 *     interpreted --warm--> baseline --hot--> optimized --invalidated--> baseline --hot again--> ...
 *
 * After the first few rounds each one needs twice the heat of the last, so code that keeps changing
 * spends a bounded share of its time in the compiler. A large unit also rests between two rounds, for as
 * long as all its rounds have cost. At the cap it is optimized no more.
 */
import type { GuestCaller } from "../calls/call-stack";
import type { CallTarget } from "../calls/call-target";
import type { RootNode } from "../calls/root-node";
import type { InvalidationCause } from "../context/events";
import { isHostStackOverflow } from "../errors/resource-exhausted";
import type { LoopNode } from "../nodes/loop-node";
import type { Node } from "../nodes/node";
import { Assumption } from "../speculation/assumption";
import { NeverInline } from "../speculation/directives";
import { BailoutError, type Code, getBaseline, getCompiler } from "./compiler-interface";

export const MAX_COMPILATIONS = 20;
const COMPILATIONS_BEFORE_BACKOFF = 4;
/**
 * A unit is in a storm once so many of its codes in a row have each been discarded soon. A discard
 * for the same reason as the last counts twice.
 */
const STORM_LENGTH = 10;
const SHORT_LIFE_MS = 1000;
/** How fast code is optimized, by the partial evaluator and then by V8. */
const BYTES_COMPILED_PER_MS = 150;

/** Calls with this many arguments or more share one unit, which takes them as an array. */
export const VARIADIC = 32;

@NeverInline
export abstract class Unit {
  /** Whether it has optimized code. */
  isCompiled = false;
  /** Whether it has code of either tier. */
  hasCode = false;
  compilations = 0;
  /** Holds until the unit runs above a driver. Until then, its baseline code need not be able to unwind. */
  readonly isUndriven = new Assumption("the code is never suspended");
  private optimized: Code | undefined = undefined;
  private baseline: Code | undefined = undefined;
  /** The root's heat when optimized code was last discarded, and how much more it then needs. */
  private heatAtDiscard = 0;
  private heatToOptimize: number;
  /** The root's heat at which to print baseline code. */
  private printAt: number;
  private installedAt = 0;
  /** An estimate of what optimizing the unit has cost so far, and the time until which it is not tried again. */
  private millisecondsSpent = 0;
  private restsUntil = 0;
  private shortLivesInARow = 0;
  private lastInvalidation = "";

  constructor(
    readonly root: RootNode,
    /** The root, or the loop. */
    readonly node: Node,
  ) {
    // A loop goes by the heat of one run, which its node knows.
    const { optimize, baseline } = root.context.thresholds;
    this.heatToOptimize = node === root ? optimize : 0;
    this.printAt = node === root ? baseline : 0;
  }

  /** The guest function's name, and for a loop its line. */
  abstract readonly name: string;

  /** The heat that it needs is multiplied by `factor`. */
  isDueForOptimizing(factor: number = 1): boolean {
    const { root } = this;
    if (this.isCompiled) return true;
    const isHot = root.heat >= this.heatAtDiscard + factor * this.heatToOptimize;
    return isHot && !root.suspendsOften && Date.now() >= this.restsUntil;
  }

  /** Tells whether there is optimized code now. */
  optimizeIfDue(this: FunctionUnit | LoopUnit, factor: number = 1): boolean {
    if (this.isCompiled || !this.isDueForOptimizing(factor)) return this.isCompiled;
    if (this.compilations >= MAX_COMPILATIONS) {
      this.bailOut(
        `compiled ${MAX_COMPILATIONS} times; last discarded as ${this.lastInvalidation}`,
      );
      return false;
    }
    // The other modes compile so early that discards are to be expected.
    if (this.shortLivesInARow >= STORM_LENGTH && this.root.context.mode === "default") {
      this.shortLivesInARow = 0;
      this.complain(
        `it spends its life being recompiled: compiled ${this.compilations} times; last discarded as ${this.lastInvalidation}`,
      );
    }
    try {
      const compiler = getCompiler();
      if (compiler === undefined) this.bailOut('no compiler is installed: import "perigord"');
      else compiler.compile(this);
    } catch (error) {
      if (!isHostStackOverflow(error)) throw error;
      // The guest is deep in a recursion. There may be room later.
      this.heatToOptimize = this.heatAtDiscard = this.root.heat;
    }
    return this.isCompiled;
  }

  /** Tells whether there is code now. */
  printIfDue(this: FunctionUnit | LoopUnit): boolean {
    if (this.root.heat < this.printAt) return false;
    try {
      const baseline = getBaseline();
      if (baseline === undefined) this.postponeBaseline(Infinity);
      else baseline.compile(this);
    } catch (error) {
      if (!isHostStackOverflow(error)) throw error;
      this.postponeBaseline(this.root.heat);
    }
    return this.hasCode;
  }

  /** Call this before running baseline code that may not be able to unwind, or printing any. */
  noteIfDriven(): void {
    if (this.root.context.stack.isDriven) this.isUndriven.invalidate();
  }

  /** For the baseline tier. */
  setBaseline(code: Code | undefined): void {
    this.useCode(this.optimized, code);
  }

  /** For the baseline tier: prints no code until the root has gained so much heat. */
  postponeBaseline(heat: number): void {
    this.printAt = this.root.heat + heat;
  }

  /** For the compiler. `size` is in bytes of V8's bytecode. */
  install(code: Code, size: number): void {
    // Optimized code counts no heat, and a function with a hot loop is hot itself.
    const { root } = this;
    if (this.node !== root) root.heat = Math.max(root.heat, root.context.thresholds.optimize);
    root.noteOptimized();
    this.useCode(code, this.baseline);
    this.compilations++;
    this.installedAt = Date.now();
    this.millisecondsSpent += size / BYTES_COMPILED_PER_MS;
  }

  /** For the compiler: undoes `install`. The unit soon asks the compiler again. */
  uninstall(): void {
    this.useCode(undefined, this.baseline);
    this.compilations--;
  }

  /** For the compiler: goes back a tier, to profile and compile anew. */
  discard(reason: string, cause: InvalidationCause): void {
    this.useCode(undefined, this.baseline);
    const { context, heat } = this.root;
    const doublings = Math.max(0, this.compilations - COMPILATIONS_BEFORE_BACKOFF);
    const isSetback = cause.kind !== "promotion";
    this.heatAtDiscard = heat;
    this.heatToOptimize = isSetback ? context.thresholds.reoptimize * 2 ** doublings : 0;
    const wasShortLived = Date.now() - this.installedAt < SHORT_LIFE_MS;
    if (isSetback) {
      const weight = reason === this.lastInvalidation ? 2 : 1;
      this.shortLivesInARow = wasShortLived ? this.shortLivesInARow + weight : 0;
      this.lastInvalidation = reason;
      if (context.thresholds.isAdaptive)
        this.restsUntil = this.installedAt + this.millisecondsSpent;
    }
    context.listener?.({ kind: "invalidation", unit: this, reason, cause });
  }

  /** For the compiler: stays unoptimized for good. */
  bailOut(reason: string): void {
    this.heatToOptimize = Infinity;
    this.complain(reason);
  }

  protected abstract setCode(code: Code | undefined): void;

  private complain(reason: string): void {
    const { context } = this.root;
    context.listener?.({ kind: "bailout", unit: this, reason });
    if (context.strict) throw new BailoutError(`Cannot compile ${this.name}: ${reason}`);
  }

  private useCode(optimized: Code | undefined, baseline: Code | undefined): void {
    const best = optimized ?? baseline;
    if (best !== (this.optimized ?? this.baseline)) this.setCode(best);
    this.optimized = optimized;
    this.baseline = baseline;
    this.isCompiled = optimized !== undefined;
    this.hasCode = best !== undefined;
  }
}

@NeverInline
export class FunctionUnit extends Unit {
  readonly kind = "function";
  readonly name: string = this.root.name;
  /** What compiled callers call, whether or not this unit is compiled. */
  code: Code;
  /** For whoever keeps a copy of `code`. */
  onChange: (() => void) | undefined = undefined;

  constructor(
    readonly target: CallTarget,
    readonly arity: number,
  ) {
    super(target.root, target.root);
    this.code = this.enterInterpreter;
  }

  /** Tells whether there is code now. */
  compileIfDue(): boolean {
    return this.optimizeIfDue() || this.printIfDue();
  }

  /** The way in for printed code that does not, or must not, go straight to the unit's own. */
  readonly enterInterpreter: Code = (depth, caller, ...args) => {
    const { target } = this;
    const { stack } = target.root.context;
    stack.depth = depth;
    return stack.driver === undefined
      ? target.enter(args, caller as GuestCaller)
      : stack.driver.call(target.enter, target, [args, caller]);
  };

  /** For printed code that cannot unwind, and has been called above a driver. */
  enterDriven(depth: number, caller: unknown, ...args: unknown[]): unknown {
    this.noteIfDriven();
    return this.enterInterpreter(depth, caller, ...args);
  }

  /** For printed code that finds the host's stack too full for its frame. */
  enterWithRoom(depth: number, caller: unknown, ...args: unknown[]): unknown {
    const { stack } = this.root.context;
    stack.depth = depth;
    if (stack.driver === undefined) return stack.divert(this.target, args, caller as GuestCaller);
    stack.codeLimit = depth;
    return this.enterInterpreter(depth, caller, ...args);
  }

  protected setCode(code: Code | undefined): void {
    // This call is first, so a stack overflow in it leaves `code` and `hasCode` in agreement.
    this.onChange?.();
    this.code = code ?? this.enterInterpreter;
  }
}

@NeverInline
export class LoopUnit extends Unit {
  readonly kind = "loop";
  readonly name: string;
  code: Code | undefined = undefined;

  constructor(
    root: RootNode,
    readonly loop: LoopNode<unknown, unknown>,
  ) {
    super(root, loop);
    const line = loop.getSourceSection()?.line;
    this.name = `${root.name} loop${line === undefined ? "" : ` at line ${line}`}`;
  }

  protected setCode(code: Code | undefined): void {
    this.code = code;
  }
}
