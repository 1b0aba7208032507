/**
 * The syntax tree: plain data, with every name already resolved. All positions are offsets into
 * the source's text, and all strings hold one character per byte.
 */

/** The characters from `start` up to, but not including, `end`. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

/** Something that can fail at run time. The error's message gives the line of `blame`. */
export interface Fallible extends Span {
  readonly blame: number;
}

/** One declaration of a local variable or parameter. Every use of it shares this object. */
export interface Variable {
  readonly name: string;
  /** An inner function uses it. */
  isCaptured: boolean;
  /** It is written after its declaration. `local function f` does not count. */
  isAssigned: boolean;
  scopeStart: number;
  scopeEnd: number;
}

export interface FunctionSyntax extends Span {
  readonly kind: "function";
  /** As in `a.b:c`, or what it is first stored in. A whole file is the "main chunk". */
  readonly name: string | undefined;
  /** A method's `self` comes first. */
  readonly parameters: readonly Variable[];
  readonly isVararg: boolean;
  /**
   * The implicit `arg` of a vararg function that names it. It holds a table of the extra arguments
   * and their count `n`, or nil if the function also uses `...`.
   */
  readonly arg: Variable | undefined;
  /** The function's own code uses `...`. */
  readonly usesVarargs: boolean;
  readonly makesTailCalls: boolean;
  /** The variables of outer functions that it, or a function within it, uses. */
  readonly captures: readonly Variable[];
  readonly body: Block;
}

export interface ChunkSyntax extends FunctionSyntax {
  /** Which of `debug`'s functions on variables the chunk names, as a field of anything. */
  readonly debugFields: Readonly<DebugFields>;
}

export type DebugFields = Record<"getlocal" | "setlocal" | "setupvalue", boolean>;

export type BinaryOperator =
  | ("+" | "-" | "*" | "/" | "%" | "^" | "..")
  | ("==" | "~=" | "<" | "<=" | ">" | ">=")
  | ("and" | "or");

export type UnaryOperator = "-" | "not" | "#";

export interface Constant extends Span {
  readonly kind: "constant";
  readonly value: undefined | boolean | number | string;
}

export interface Varargs extends Span {
  readonly kind: "varargs";
}

export interface Local extends Span {
  readonly kind: "local";
  readonly variable: Variable;
}

export interface Upvalue extends Span {
  readonly kind: "upvalue";
  readonly variable: Variable;
}

export interface Global extends Span {
  readonly kind: "global";
  readonly name: string;
}

/** `table[key]`. In `table.name`, the key is a constant string. */
export interface Index extends Fallible {
  readonly kind: "index";
  readonly table: Expression;
  readonly key: Expression;
}

export interface Call extends Fallible {
  readonly kind: "call";
  readonly callee: Expression;
  readonly args: readonly Expression[];
}

/** `receiver:name(args)` */
export interface MethodCall extends Fallible {
  readonly kind: "methodCall";
  readonly receiver: Expression;
  readonly name: string;
  /** What is blamed when the receiver cannot be indexed. */
  readonly nameStart: number;
  readonly args: readonly Expression[];
}

/** Parentheses around a call or `...`, which keep only its first value. Others leave no trace. */
export interface Parentheses extends Span {
  readonly kind: "parentheses";
  readonly inner: Call | MethodCall | Varargs;
}

export interface Binary extends Fallible {
  readonly kind: "binary";
  readonly operator: BinaryOperator;
  readonly left: Expression;
  readonly right: Expression;
}

/** A negated number, as in `-1`, is a `Constant` instead. */
export interface Unary extends Fallible {
  readonly kind: "unary";
  readonly operator: UnaryOperator;
  readonly operand: Expression;
}

export interface Field {
  /** Absent for the items of the list part. */
  readonly key: Expression | undefined;
  readonly value: Expression;
}

export interface TableConstructor extends Span {
  readonly kind: "table";
  readonly fields: readonly Field[];
}

export type Target = Local | Upvalue | Global | Index;

export type Expression =
  | Constant
  | Varargs
  | Target
  | Call
  | MethodCall
  | Parentheses
  | Binary
  | Unary
  | TableConstructor
  | FunctionSyntax;

/** A sequence of statements. As a statement itself, it is `do … end`. */
export interface Block extends Span {
  readonly kind: "block";
  readonly statements: readonly Statement[];
}

export interface LocalDeclaration extends Span {
  readonly kind: "localDeclaration";
  readonly variables: readonly Variable[];
  readonly values: readonly Expression[];
}

/** `local function f() … end`, whose body can see `f`. */
export interface LocalFunction extends Span {
  readonly kind: "localFunction";
  readonly variable: Variable;
  readonly value: FunctionSyntax;
}

/** Also `function a.b:c() … end`. Each `Index` among the targets has the blame for its store. */
export interface Assignment extends Span {
  readonly kind: "assignment";
  readonly targets: readonly Target[];
  readonly values: readonly Expression[];
}

export interface CallStatement extends Span {
  readonly kind: "callStatement";
  readonly call: Call | MethodCall;
}

export interface Clause {
  readonly condition: Expression;
  readonly body: Block;
}

export interface If extends Span {
  readonly kind: "if";
  /** The `if`, then each `elseif`. */
  readonly clauses: readonly Clause[];
  readonly otherwise: Block | undefined;
}

export interface While extends Span, Clause {
  readonly kind: "while";
}

/** The condition sees the locals of the body. */
export interface Repeat extends Span, Clause {
  readonly kind: "repeat";
}

export interface NumericFor extends Fallible {
  readonly kind: "numericFor";
  readonly variable: Variable;
  readonly initial: Expression;
  readonly limit: Expression;
  readonly step: Expression | undefined;
  readonly body: Block;
}

export interface GenericFor extends Fallible {
  readonly kind: "genericFor";
  readonly variables: readonly Variable[];
  readonly values: readonly Expression[];
  readonly body: Block;
}

export interface Return extends Span {
  readonly kind: "return";
  readonly values: readonly Expression[];
}

export interface Break extends Span {
  readonly kind: "break";
}

export type Statement =
  | Block
  | LocalDeclaration
  | LocalFunction
  | Assignment
  | CallStatement
  | If
  | While
  | Repeat
  | NumericFor
  | GenericFor
  | Return
  | Break;

/** Whether the expression gives all of its values when it comes last in a list. */
export function isMultiple(expression: Expression): expression is Call | MethodCall | Varargs {
  const { kind } = expression;
  return kind === "call" || kind === "methodCall" || kind === "varargs";
}

/** Whether a key is a string that stands in the program, as in `t.name` or `t["name"]`. */
export function isName(key: Expression): key is Constant & { readonly value: string } {
  return key.kind === "constant" && typeof key.value === "string";
}

/** Whether `return` with these values is a tail call. */
export function isTailCall(values: readonly Expression[]): boolean {
  return values.length === 1 && (values[0].kind === "call" || values[0].kind === "methodCall");
}
