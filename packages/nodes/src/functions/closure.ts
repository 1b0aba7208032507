import {
  type CallTarget,
  type Cell,
  Children,
  CompilationFinal,
  countObject,
  ExplodeLoop,
  filledArray,
  type Frame,
  NeverInline,
  Node,
  type SoleValue,
} from "perigord/runtime";
import { type Local, VariableNode } from "../variables/locals";

/** Where things are in the arguments of a closure's call target. */
export const CALLEE = 0;
export const RECEIVER = 1;
export const FIRST_ARGUMENT = 2;

export const NO_CAPTURES: readonly unknown[] = [];

/** A function of the guest. Add `Closure<Value>` to the language's values. */
export class Closure<V> {
  @CompilationFinal({ dimensions: 1 }) readonly captures: readonly unknown[];

  /** `Scope.function` gives the node that makes closures. */
  constructor(
    readonly target: CallTarget<V>,
    captures: readonly unknown[],
  ) {
    this.captures = captures;
    countObject();
  }

  @NeverInline
  toString(): string {
    return `<function ${this.target.root.name}>`;
  }
}

/** Gives what a new closure is to keep in one place of its `captures`. */
export interface Capture extends Node {
  content(frame: Frame): unknown;
}

/** Makes a closure. Compiled code allocates it only if it escapes. */
export class FunctionNode<V> extends Node {
  constructor(
    private readonly target: CallTarget<V>,
    private readonly closures: SoleValue<Closure<V>>,
    @Children private readonly captured: Capture[],
  ) {
    super();
  }

  @ExplodeLoop
  execute(frame: Frame<V>): Closure<V> {
    const { captured } = this;
    const captures = filledArray<unknown>(captured.length, undefined);
    for (let index = 0; index < captured.length; index++) {
      captures[index] = captured[index].content(frame);
    }
    const closure = new Closure(this.target, captured.length > 0 ? captures : NO_CAPTURES);
    this.register(closure);
    return closure;
  }

  /** For a function that captures nothing, and so needs no frame. */
  @NeverInline
  instantiate(): Closure<V> {
    const closure = new Closure(this.target, NO_CAPTURES);
    this.register(closure);
    return closure;
  }

  private register(closure: Closure<V>): void {
    this.closures.add(closure);
  }
}

/** Reads a variable of an enclosing function. While a function has one closure, that is a constant. */
export class ReadCapturedNode<V> extends VariableNode<V> {
  constructor(
    local: Local<V>,
    private readonly closures: SoleValue<Closure<V>>,
    private readonly index: number,
  ) {
    super(local);
  }

  execute(frame: Frame<V>): V {
    const content = this.content(frame);
    return this.local.cells === undefined ? (content as V) : this.readCell(content as Cell<V>);
  }

  content(frame: Frame): unknown {
    return this.closures.resolve(frame.args[CALLEE] as Closure<V>).captures[this.index];
  }
}
