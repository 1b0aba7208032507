/**
 * Directives: how interpreter code talks to the compiler. Run as ordinary code, they do next to
 * nothing. The partial evaluator knows each one by its identity and gives it its real meaning.
 */

/** True in the interpreter, false in compiled code. Wrap counters and other profiling in it. */
export function inInterpreter(): boolean {
  return true;
}

/** Leaves compiled code here and goes on in the interpreter. The compiled code stays in use. */
export function transferToInterpreter(): void {}

/**
 * Leaves compiled code here and discards it. Call this before changing anything that the compiler
 * took for a constant.
 */
export function transferToInterpreterAndInvalidate(): void {}

/** True in compiled code if the compiler knows `value`. Always false in the interpreter. */
export function isCompilationConstant(_value: unknown): boolean {
  return false;
}

/** A new array of `length` times `value`. Given a constant length, compiled code keeps it virtual. */
export function filledArray<T>(length: number, value: T): T[] {
  const array = new Array<T>(length);
  for (let i = 0; i < length; i++) array[i] = value;
  return array;
}

/**
 * Says that `value` is about to be stored in `holder`, by one of several paths. If that makes it
 * escape, compiled code allocates it here, once.
 */
export function prepareToStore(_holder: object, _value: unknown): void {}

/** A decorator that only the generator reads. It fits standard and experimental decorators. */
export type Marker = (target: unknown, context?: unknown, descriptor?: unknown) => void;

const marker: Marker = () => {};

/** Unrolls the loops of a method for as long as their conditions are constant. */
export const ExplodeLoop: Marker = marker;

/**
 * Keeps a method a residual call: the boundary of partial evaluation. On a class it covers every method
 * not marked `@Inline`. A free function takes the same word as a tag in its doc comment.
 */
export const NeverInline: Marker = marker;

/** Like `NeverInline`, for a method across which a guest can be suspended. It must have IR. */
export const Suspendable: Marker = marker;

/**
 * Like `NeverInline`, for a method that runs no guest code, breaks no assumption, and does not look
 * at the guest stack, as making a guest error would. Its call is then as cheap as any in JavaScript.
 */
export const Leaf: Marker = marker;

/** Inlines a method whatever its size, also in a class marked `@NeverInline`. */
export const Inline: Marker = marker;

/**
 * Marks a class of immutable boxes whose identity means nothing, so that compiled code may take
 * them apart and rebuild them freely. It must have no subclass, and `===` on two is unspecified.
 */
export const ValueType: Marker = marker;
