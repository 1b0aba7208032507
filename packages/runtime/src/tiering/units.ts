/**
 * A unit is something that gets compiled: a function, for one argument count, or a running loop.
 *
 *     interpreted --hot--> compiled --invalidated--> interpreted --hot again--> compiled ...
 *
 * After the first few rounds each one needs twice the heat of the last, so code that keeps changing
 * spends a bounded share of its time in the compiler. At the cap it stays interpreted.
 */
import type { GuestCaller } from "../calls/call-stack";
import type { CallTarget } from "../calls/call-target";
import type { RootNode } from "../calls/root-node";
import type { InvalidationCause } from "../context/events";
import { isHostStackOverflow } from "../errors/resource-exhausted";
import type { LoopNode } from "../nodes/loop-node";
import type { Node } from "../nodes/node";
import { NeverInline } from "../speculation/directives";
import { BailoutError, type Code, getCompiler } from "./compiler-interface";

export const MAX_COMPILATIONS = 20;
const COMPILATIONS_BEFORE_BACKOFF = 4;

/** Calls with this many arguments or more share one unit, which takes them as an array. */
export const VARIADIC = 32;

@NeverInline
export abstract class Unit {
  isCompiled = false;
  compilations = 0;
  /** The heat of the root at which to compile next. */
  private dueAt = 0;
  private lastInvalidation = "";

  constructor(
    readonly root: RootNode,
    /** The root, or the loop. */
    readonly node: Node,
  ) {}

  /** The guest function's name, and for a loop its line. */
  abstract readonly name: string;

  /** Tells whether there is compiled code now. */
  compileIfDue(this: FunctionUnit | LoopUnit): boolean {
    if (this.root.heat < this.dueAt) return false;
    if (this.compilations >= MAX_COMPILATIONS) {
      this.bailOut(
        `compiled ${MAX_COMPILATIONS} times; last discarded as ${this.lastInvalidation}`,
      );
      return false;
    }
    try {
      const compiler = getCompiler();
      if (compiler === undefined) this.bailOut('no compiler is installed: import "perigord"');
      else compiler.compile(this);
    } catch (error) {
      if (!isHostStackOverflow(error)) throw error;
      // The guest is deep in a recursion. There may be room later.
      this.dueAt = 2 * this.root.heat;
    }
    return this.isCompiled;
  }

  /** For the compiler. */
  install(code: Code): void {
    this.setCode(code);
    this.isCompiled = true;
    this.compilations++;
  }

  /** For the compiler: undoes `install`. The next call asks the compiler again. */
  uninstall(): void {
    this.setCode(undefined);
    this.isCompiled = false;
    this.compilations--;
  }

  /** For the compiler: goes back to the interpreter, to profile and compile anew. */
  discard(reason: string, cause: InvalidationCause): void {
    this.setCode(undefined);
    this.isCompiled = false;
    this.lastInvalidation = reason;
    const { context, heat } = this.root;
    const doublings = Math.max(0, this.compilations - COMPILATIONS_BEFORE_BACKOFF);
    this.dueAt = heat + context.threshold * 2 ** doublings;
    context.listener?.({ kind: "invalidation", unit: this, reason, cause });
  }

  /** For the compiler: stays in the interpreter for good. */
  bailOut(reason: string): void {
    const { context } = this.root;
    this.dueAt = Infinity;
    context.listener?.({ kind: "bailout", unit: this, reason });
    if (context.strict) throw new BailoutError(`Cannot compile ${this.name}: ${reason}`);
  }

  protected abstract setCode(code: Code | undefined): void;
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

  private readonly enterInterpreter: Code = (depth, caller, ...args) => {
    this.root.context.stack.depth = depth;
    return this.target.enter(args, caller as GuestCaller);
  };

  protected setCode(code: Code | undefined): void {
    // First, so that a stack overflow in it leaves `code` and `isCompiled` in agreement.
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
