/** The examples of api.md. They are type-checked, and never run. See scripts/api-reference.js. */
/* eslint-disable @typescript-eslint/no-unused-expressions -- A comment gives the value. */
import {
  type Activation,
  addExact,
  ArithmeticException,
  asInt,
  Assumption,
  type AsyncOptions,
  BailoutError,
  BranchProfile,
  type Builtin,
  cached,
  cachedIfPresent,
  type CallKind,
  CallSiteNode,
  CallStack,
  CallTarget,
  CapturedVariable,
  Cell,
  Child,
  Children,
  type CommandLine,
  CompilationFinal,
  type CompilationNote,
  ConditionProfile,
  Context,
  type ContextOptions,
  Continuation,
  ControlFlowException,
  cos,
  CountingProbe,
  countEntry,
  countObject,
  createContext,
  type Declaration,
  DECLARATIONS_KEY,
  declarationsOf,
  decodeText,
  DEFAULT_LIMIT,
  DEFAULT_ORDER,
  defineBuiltin,
  type Description,
  detach,
  DirectCallNode,
  divideExact,
  DynamicObject,
  EmbeddedContext,
  type EmbeddingOptions,
  encodeText,
  type Encoding,
  type EngineEvent,
  type Executable,
  exp,
  ExplodeLoop,
  ExportLibrary,
  exposed,
  Exposed,
  Fallback,
  type FileBackup,
  filledArray,
  flatten,
  Float32NumericArray,
  Float64NumericArray,
  Frame,
  FrameLayout,
  GenerateUncached,
  type Guard,
  GuestError,
  GuestException,
  GuestHandle,
  type GuestIo,
  type GuestStackEntry,
  Heap,
  HostFunction,
  type HostKey,
  HostObject,
  ImplicitCast,
  IndirectCallNode,
  inInterpreter,
  Inline,
  Inspector,
  Instrumentation,
  type int,
  Int32NumericArray,
  type Integer,
  IntegerArithmetic,
  Interop,
  InteropLibrary,
  introspect,
  isCompilationConstant,
  isInt,
  isPlainInt,
  Language,
  type LanguageClass,
  Leaf,
  LengthProfile,
  Library,
  LibraryNode,
  LimitError,
  type Limits,
  ListeningProbe,
  log,
  LoopBody,
  LoopNode,
  type Marker,
  type MemberDecorator,
  type Mode,
  MODES,
  Modules,
  type ModuleSources,
  multiplyExact,
  NAMED_KEYS,
  NamedProperty,
  negateExact,
  NeverInline,
  NO_POSITION,
  Node,
  NodeAssumptions,
  NodeChild,
  type NodeChildOptions,
  type NodeClassDecorator,
  NodeField,
  type NodeInfo,
  type NodeState,
  NodeTemplate,
  NoGpuError,
  normalizeInteger,
  NOT_PRIMITIVE,
  NumericArray,
  type NumericStorage,
  ObjectLayout,
  type OffloadMode,
  type Position,
  pow,
  type Primitive,
  Probe,
  type ProbeFactory,
  type ProbeListener,
  ProgramExit,
  ReadPropertyNode,
  readStable,
  type References,
  remainderExact,
  REPEAT,
  reserveStack,
  ResourceExhaustedException,
  RootNode,
  type ScalarType,
  type Scope,
  type ScriptFlag,
  type ScriptFlags,
  Shape,
  ShortCircuit,
  signature,
  sin,
  type Snippet,
  SoleValue,
  Source,
  type SourceOptions,
  type SourcePosition,
  SourceSection,
  Specialization,
  type SpecializationDecorator,
  type SpecializationInfo,
  type SpecializationOptions,
  StaleCodeError,
  Streams,
  subtractExact,
  type Tag,
  Suspendable,
  transferToInterpreter,
  transferToInterpreterAndInvalidate,
  TraversalNode,
  TypeCheck,
  TypeSystem,
  TypeSystemReference,
  UnsupportedSpecializationException,
  ValueProfile,
  ValueType,
  type Variable,
  writable,
  Writable,
  WritePropertyNode,
} from "perigord";
import {
  BlockNode,
  BREAK,
  BreakNode,
  type BuiltinOptions,
  CallCache,
  CallNode,
  Closure,
  type Completion,
  type Condition,
  ConstantNode,
  CONTINUE,
  ContinueNode,
  errorAt,
  type Expression,
  ExpressionStatement,
  type FunctionOptions,
  Global,
  Globals,
  IfNode,
  MethodCache,
  MethodCallNode,
  MethodTable,
  NORMAL,
  RestArgumentsNode,
  Return,
  returnLast,
  ReturnNode,
  StandardInspector,
  StandardInterop,
  StandardLanguage,
  type Statement,
  ThrowNode,
  ThrownValue,
  type Traversal,
  TryFinallyNode,
  WhileNode,
} from "perigord/nodes";
import {
  type Activity,
  CheckFailure,
  compareOffloaded,
  type ConsistencyOptions,
  type Difference,
  firstDifference,
  type Inputs,
  ModeComparison,
  type NodeFactory,
  type NodeOptions,
  NodeTester,
  type OffloadedRun,
  type OptimizedOptions,
  type ProgramOptions,
  ProgramTester,
  Random,
  shrink,
  testNode,
  testProgram,
} from "perigord/testing";
import { launch, type LaunchOptions } from "perigord/tools";
import {
  type Diagnostic,
  ERROR_CODES,
  type ErrorCode,
  formatDiagnostics,
  generate,
  type GenerateOptions,
  type GenerateResult,
  Generator,
  type LoweringNote,
  watch,
  type Watcher,
} from "perigord/dsl-processor";
import { type EsbuildPlugin, perigord } from "perigord/esbuild";
import { type VitePlugin } from "perigord/vite";
import type * as nodes from "perigord/nodes";
import * as vite from "perigord/vite";

type Value = unknown;

declare const context: Context;
declare const node: Node;
declare const frame: Frame<Value>;
declare const source: Source;
declare const target: CallTarget<Value>;
declare const object: DynamicObject<Value>;
declare const scope: nodes.Scope<Value>;
declare const condition: Condition<Value>;
declare const expression: Expression<Value>;
declare const statement: Statement<Value>;
declare const createAddNode: NodeFactory;
declare function run(program: string, options: ContextOptions): string;

// ## Nodes: Node, Child, Children, ExplodeLoop, Executable, Tag

export class FirstOr extends Node implements Executable {
  @Children private readonly choices: Executable[] = [];
  @Child private otherwise!: Executable;

  @ExplodeLoop
  execute(frame: Frame): Value {
    for (const choice of this.choices) {
      const value = choice.execute(frame);
      if (value !== undefined) return value;
    }
    return this.otherwise.execute(frame);
  }
}

new FirstOr().addTag("statement" satisfies Tag);

// ## Functions and frames: RootNode, CallTarget, Frame, FrameLayout

export class Identity extends RootNode<Value> {
  execute(frame: Frame<Value>): Value {
    frame.set(0, frame.args[0]);
    return frame.get(0);
  }
}

const layout = new FrameLayout();
layout.addSlot("x");
const identity: CallTarget<Value> = new Identity(context, "identity", layout).getCallTarget();
identity.call([7]); // 7

// ## Languages: Language, LanguageClass, ScriptFlag, ScriptFlags, ProgramExit

const evaluate: ScriptFlag = {
  short: "e",
  value: "TEXT",
  help: "run TEXT first",
  source: (text) => new Source("(command line)", text),
};

export class Calc extends Language<Value> {
  static override readonly scriptFlags: ScriptFlags = { eval: evaluate };

  parse({ text }: Source): CallTarget<Value> {
    if (text === "quit") throw new ProgramExit(0);
    return target;
  }
}

export const languages: LanguageClass[] = [Calc];

// ## Contexts: Context, ContextOptions, Limits, Mode, MODES, OffloadMode, CommandLine

const limits: Limits = { timeout: 100, maxMemory: 2 ** 24 };
const commandLine: CommandLine = { launcher: ["calc"], path: "a.calc", args: [] };
const offload: OffloadMode = "off";

for (const mode of MODES satisfies readonly Mode[]) {
  const options: ContextOptions = { ...limits, mode, offload, commandLine };
  new Context(Calc, options).eval(source);
}

// ## Sources: Source, SourceOptions, SourceSection, Position

const file = new Source("a.calc", "1 +\n22", { path: "/work/a.calc" } satisfies SourceOptions);
const section: SourceSection = file.section(4, 6);
const { line }: Position = file.positionAt(section.start); // 2
console.log(line, section.text);

// ## Text: Encoding, encodeText, decodeText, detach, flatten

const bytes: Encoding = "bytes";
decodeText(encodeText("é", bytes), bytes); // "é", by way of two characters

const firstLine = detach(source.text.slice(0, 80), source.text.length); // It does not keep the rest alive.
flatten(firstLine + firstLine);

// ## Streams: GuestIo, Streams, FileBackup

const io: GuestIo = { write: (text) => console.log(text), readLine: () => "an answer" };
const streams: Streams = new Context(Calc, { io }).io;
streams.write(`${streams.readLine()}\n`);

const backup: FileBackup = streams.backUp(3, null); // For a file that the language buffers.
backup.append("unwritten bytes");
backup.release();

// ## Modules: Modules, ModuleSources

const sources: ModuleSources = { rates: "0.07" };
const modules: Modules = new Context(Calc, { modules: sources }).modules!;
modules.find("rates", node)?.text; // "0.07"

// ## Specializations: Specialization, SpecializationOptions, Guard, Fallback, NodeChild,
// NodeChildOptions, DEFAULT_ORDER

@NodeChild("left")
@NodeChild("right", { asArray: false } satisfies NodeChildOptions)
export abstract class DivideNode extends Node {
  abstract execute(frame: Frame<Value>): Value;

  @Specialization({ guards: [(_left, right) => right !== 0], order: DEFAULT_ORDER })
  numbers(left: number, right: number): number {
    return left / right;
  }

  @Fallback
  other(_left: Value, _right: Value): never {
    throw new GuestException("cannot divide", this);
  }
}

// The generator reads options from the decorator's own text. These are their types.
export type DivideOptions = SpecializationOptions<DivideNode, [number, number]>;
export type DivideGuard = Guard<DivideNode, [number, number]>;

// ## Caches: cached, cachedIfPresent, DEFAULT_LIMIT, GenerateUncached

export const UNITS = new Map([["km", 1000]]);

@GenerateUncached
export abstract class UnitNode extends Node {
  abstract execute(name: string): number;

  @Specialization({ guards: [(name, known) => name === known], limit: DEFAULT_LIMIT })
  known(name: string, _known = cached(name), factor = cachedIfPresent(UNITS.get(name))): number {
    return factor;
  }

  @Specialization({ replaces: ["known"] })
  any(name: string): number {
    return UNITS.get(name) ?? 1;
  }
}

// ## Fields and short circuits: NodeField, NodeAssumptions, ShortCircuit, NodeTemplate

@NodeTemplate
@NodeChild("left")
@NodeChild("right")
@NodeField("decisive")
@NodeAssumptions("stable")
export abstract class LogicNode extends Node {
  declare readonly decisive: boolean;
  abstract execute(frame: Frame<Value>): boolean;

  @ShortCircuit("right")
  needsRight(left: Value): boolean {
    return left !== this.decisive;
  }

  @Specialization
  booleans(left: boolean, hasRight: boolean, right: boolean | undefined): boolean {
    return hasRight ? right! : left;
  }
}

// ## Type systems: TypeSystem, TypeCheck, ImplicitCast, TypeSystemReference

@TypeSystem
export class Types {
  @TypeCheck static isInt(value: unknown): value is int {
    return isInt(value);
  }

  @ImplicitCast static intToBig(value: int): bigint {
    return BigInt(value);
  }
}

@TypeSystemReference(Types)
export abstract class TypedNode extends Node {}

// ## Introspection: introspect, NodeInfo, NodeState, SpecializationInfo, declarationsOf,
// Declaration, DECLARATIONS_KEY

const info: NodeInfo = introspect(node)!;
const state: NodeState = info.state;
const active = info.specializations.filter((each: SpecializationInfo) => each.isActive);

// With `perigord/reflection`, these are also the metadata under DECLARATIONS_KEY.
const declarations: Declaration[] = declarationsOf(DivideNode);
console.log(state, active, declarations, DECLARATIONS_KEY);

// ## Types of decorators: Marker, MemberDecorator, NodeClassDecorator, SpecializationDecorator

export const marker: Marker = Inline;
export const onMember: MemberDecorator = Fallback;
export const onClass: NodeClassDecorator = NodeChild("operand");
export const onMethod: SpecializationDecorator<Node, [number]> = Specialization<Node, [number]>();

// ## Libraries: Library, ExportLibrary, LibraryNode

export class Sizes extends Library {
  size(receiver: unknown): number {
    return this.unsupported(receiver);
  }
}

@ExportLibrary(Map)
export class MapSizes extends Sizes {
  override size(map: Map<Value, Value>): number {
    return map.size;
  }
}

export class SizeNode extends Node {
  @Child private sizes = new LibraryNode(Sizes);

  execute(value: Value): number {
    return this.sizes.of(value).size(value);
  }
}

// ## Calls: DirectCallNode, IndirectCallNode, CallSiteNode, CallKind

export class ApplyNode extends Node {
  @Child private direct = new DirectCallNode(target, "plain" satisfies CallKind);
  @Child private indirect = new IndirectCallNode<Value>();

  execute(callee: CallTarget<Value>, args: Value[]): Value {
    if (callee === this.direct.target) return this.direct.call(args);
    return this.indirect.call(callee, args);
  }
}

export const isTailCall = node instanceof CallSiteNode && node.kind === "tail";

// ## The guest stack: CallStack, Activation, reserveStack

const stack: CallStack = context.stack;
stack.activations(10).map(({ root }: Activation) => root.name);

reserveStack(); // An overflow strikes here, and not in the middle of the update below.
object.set("new", object.get("old"));
object.delete("old");

// ## Continuations: Continuation, Suspendable

const coroutine = new Continuation(target, []);
Continuation.resume(coroutine); // What the guest yields, or else its result.

export class YieldNode extends Node {
  execute(value: Value): Value {
    return Continuation.suspend(coroutine, value, this) as Value;
  }

  @Suspendable // It stays a call, but the guest may yield below it.
  visit(values: Value[]): void {
    for (const value of values) target.call([value]);
  }
}

// ## Captured variables: Cell, CapturedVariable

const counter = new CapturedVariable<number>("counter"); // One for the declaration.
const cell = new Cell(0); // One for each time that it runs.
counter.write(cell, counter.read(cell)! + 1);

// ## Loops: LoopNode, LoopBody, REPEAT

export class CountDown extends LoopBody<number, string> {
  executeIteration(frame: Frame<number>): string | typeof REPEAT {
    frame.set(0, frame.get(0)! - 1);
    return frame.get(0)! > 0 ? REPEAT : "done";
  }
}

export const loop = new LoopNode(new CountDown());

// ## Errors of guests: GuestException, ControlFlowException, ResourceExhaustedException,
// UnsupportedSpecializationException

export class Break extends ControlFlowException {}

try {
  expression.execute(frame);
} catch (error) {
  if (error instanceof ResourceExhaustedException) console.log("out of stack or memory");
  else if (error instanceof UnsupportedSpecializationException)
    console.log(error.getSuppliedValues());
  else if (error instanceof GuestException) console.log(error.message, error.sourceSection);
  else if (!(error instanceof Break)) throw error;
}

// ## Errors of the engine: BailoutError, NoGpuError, StaleCodeError

try {
  new Context(Calc, { strict: true, offload: "gpu" }).eval(source);
} catch (error) {
  const types = [BailoutError, NoGpuError, StaleCodeError];
  if (!types.some((type) => error instanceof type)) throw error;
  console.error((error as Error).message);
}

// ## Assumptions: Assumption, readStable, SoleValue

const unchanged = new Assumption("the rate is set once");
const settings = { rate: 0.07 };
readStable(settings, "rate", unchanged); // A constant, if compiled code knows `settings`.
unchanged.invalidate();
settings.rate = 0.08;

const sole = new SoleValue<object>("table of settings");
sole.add(settings);
sole.resolve(settings); // A constant, until another is added.

// ## Profiles: BranchProfile, ConditionProfile, ValueProfile, LengthProfile

export class SpreadNode extends Node {
  private readonly errors = new BranchProfile();
  private readonly empty = new ConditionProfile();
  private readonly first = new ValueProfile<Value>();
  private readonly lengths = new LengthProfile();

  execute(first: Value, rest: Value[] | undefined): Value[] {
    if (rest === undefined) {
      this.errors.enter();
      throw new GuestException("nothing to spread", this);
    }
    const all = [this.first.profile(first)];
    if (!this.empty.profile(rest.length === 0)) this.lengths.append(all, rest);
    return all;
  }
}

// ## Leaving compiled code: CompilationFinal, transferToInterpreter,
// transferToInterpreterAndInvalidate, inInterpreter, isCompilationConstant

export class RootOfNode extends Node {
  @CompilationFinal private sawNegative = false;
  private interpretedRuns = 0;

  execute(x: number): number {
    if (inInterpreter()) this.interpretedRuns++;
    if (isCompilationConstant(x) && x === 1) return 1;
    if (Number.isNaN(x)) transferToInterpreter(); // The code stays.
    if (x < 0 && !this.sawNegative) {
      transferToInterpreterAndInvalidate(); // The next code has this case.
      this.sawNegative = true;
    }
    return Math.sqrt(this.sawNegative ? Math.abs(x) : x);
  }
}

// ## Inlining: Inline, NeverInline, Leaf, ValueType, filledArray

@ValueType
export class Meters {
  constructor(readonly value: number) {}

  @Inline
  repeat(count: number): Meters[] {
    return filledArray(count, this);
  }

  @Leaf // It stays a call, but runs no guest code.
  format(): string {
    return `${this.value.toFixed(2)} m`;
  }

  @NeverInline
  report(): Value {
    return target.call([this]);
  }
}

// ## Exact integers: int, isInt, isPlainInt, asInt, addExact, subtractExact, multiplyExact,
// divideExact, remainderExact, negateExact, ArithmeticException

const seven: int = asInt(7);
console.log(isInt(seven), isPlainInt(0.5)); // true false
addExact(divideExact(seven, asInt(2)), remainderExact(seven, asInt(2))); // 4
subtractExact(seven, negateExact(seven)); // 14
try {
  multiplyExact(seven, asInt(2 ** 52));
} catch (error) {
  console.log(error instanceof ArithmeticException); // true
}

// ## Integers of any size: Integer, IntegerArithmetic, normalizeInteger

const arithmetic = new IntegerArithmetic(); // One for each node.
export const large: Integer = arithmetic.multiply(asInt(2 ** 52), asInt(4));
normalizeInteger(7n); // 7

// ## Mathematics: sin, cos, exp, log, pow

// They give the same bits in every tier, and in kernels.
export const wave = (x: number): number => exp(-x) * (pow(sin(x), 2) + log(2 + cos(x)));

// ## Builtins for kernels: defineBuiltin, Builtin, signature, ScalarType

const words: ScalarType[] = ["i32"];
export const bitCount = defineBuiltin({
  name: "bitCount",
  summary: "The number of bits that are set",
  overloads: signature("(T) -> i32", { T: words }),
  host: (x: number) => (x >>> 0).toString(2).replaceAll("0", "").length,
  ptx: "popc.b32 $r, $a",
} satisfies Builtin);

// ## Objects: DynamicObject, Shape, NAMED_KEYS, ObjectLayout

export class Table extends DynamicObject<Value> {}

const emptyShape = Shape.empty({ objects: Table }); // One for each context.
new Table(emptyShape).set("pi", 3.14, NAMED_KEYS);

const point = ObjectLayout.of(emptyShape, ["x", "y"]); // For a literal.
const origin = new Table(point.shape);
point.initialize(origin, 0, 0);
point.initialize(origin, 1, 0);

// ## Properties: ReadPropertyNode, WritePropertyNode, NamedProperty, TraversalNode, NO_POSITION

export class CopyNode extends Node {
  @Child private reader = new ReadPropertyNode<Value>();
  @Child private writer = new WritePropertyNode<Value>();
  @Child private traversal = new TraversalNode<Value>();

  execute(from: Table, to: Table): void {
    for (let at = NO_POSITION; (at = this.traversal.positionAfter(from, at)) !== NO_POSITION;) {
      const key = this.traversal.keyAt(from, at);
      this.writer.write(to, key, this.reader.read(from, key));
    }
  }
}

new NamedProperty<Value>(emptyShape, "x").peek(origin); // 0

// ## Numeric arrays: NumericArray, Float64NumericArray, Float32NumericArray, Int32NumericArray,
// NumericStorage

const arrays: NumericArray[] = [
  new Float64NumericArray(8),
  new Float32NumericArray(8),
  new Int32NumericArray(8),
];
for (const array of arrays) if (array.has(0)) array.set(0, array.get(0) + 1);
export const elements: NumericStorage = arrays[0].storage();

// ## Memory: countObject, countEntry, Heap, References

export class Pair {
  constructor(
    readonly strong: Value,
    readonly weak: Value,
  ) {
    countObject();
  }
}

export function push(list: Value[], item: Value): void {
  countEntry();
  list.push(item);
}

const strongOnly: References = (each) => (each instanceof Pair ? [each.strong] : undefined);
const heap: Heap = context.heap;
heap.findReachable(strongOnly).has(object);

// ## Embedding: createContext, EmbeddedContext, EmbeddingOptions, AsyncOptions, GuestHandle

const guest: EmbeddedContext = createContext(Calc, { timeout: 100 } satisfies EmbeddingOptions);
const result = guest.set("rate", 0.07).eval("200 * rate");
if (result instanceof GuestHandle) guest.set("kept", result); // A value that only the guest knows.
void guest.evalAsync("lookUp(7)", { signal: AbortSignal.timeout(5000) } satisfies AsyncOptions);

// ## Sharing with a guest: writable, Writable, exposed, Exposed

const cart: Writable<string[]> = writable(["tea"]);
const clock: Exposed<Date> = exposed(new Date(), ["getFullYear"]);
guest.set("cart", cart).set("clock", clock);

// ## Errors for a host: GuestError, LimitError, GuestStackEntry, SourcePosition

try {
  guest.eval("1 / 0");
} catch (error) {
  if (!(error instanceof GuestError)) throw error;
  const where: SourcePosition | undefined = error.position;
  const names = error.guestStack.map(({ name }: GuestStackEntry) => name);
  console.log(error instanceof LimitError ? error.limit : error.message, where, names);
}

// ## Interop: Interop, Primitive, NOT_PRIMITIVE, Description, HostObject, HostKey, HostFunction,
// InteropLibrary

export class CalcInterop extends Interop<Value> {
  @Child private messages = new LibraryNode<InteropLibrary<Value>>(InteropLibrary);

  override toPrimitive(value: Value): Primitive | typeof NOT_PRIMITIVE {
    return typeof value === "number" ? value : NOT_PRIMITIVE;
  }

  override describe(value: Value): Description<Value> {
    return Array.isArray(value) ? { kind: "list", items: value } : super.describe(value);
  }

  override fromHostObject(host: HostObject<Value>): Value {
    return host;
  }

  override fromHostFunction(host: HostFunction<Value>): Value {
    return host.createCallTarget();
  }

  member(receiver: Value, key: HostKey): Value {
    return this.messages.of(receiver).read(receiver, key);
  }
}

// ## Probes: Instrumentation, ProbeFactory, Probe, CountingProbe, ListeningProbe, ProbeListener

const instrumentation: Instrumentation = context.instrumentation;
const counting: ProbeFactory = () => new CountingProbe();
const stopCounting = instrumentation.attach("statement", counting);

const listener: ProbeListener = { onEnter: (entered) => console.log(entered.getRoot()?.name) };
instrumentation.attach("root", (): Probe => new ListeningProbe(listener));
stopCounting();

// ## Inspectors: Inspector, Scope, Variable, Snippet

export class CalcInspector extends Inspector<Value> {
  override scopes(frame: Frame<Value>): Scope<Value>[] {
    const first: Variable<Value> = { name: "it", value: frame.args[0] };
    return [{ name: "Arguments", variables: [first] }];
  }

  override parse({ text }: Source): Snippet<Value> {
    return { run: (variables) => [variables.get(text)] };
  }
}

// ## Events: EngineEvent, CompilationNote

function showCalls(event: EngineEvent): void {
  if (event.kind !== "compilation") return;
  console.log(event.notes.filter(({ kind }: CompilationNote) => kind === "call"));
}

new Context(Calc, { listener: showCalls }).eval(source);

// ## Standard languages: StandardLanguage, nodes.Scope, StandardInspector, StandardInterop,
// returnLast, ExpressionStatement, ConstantNode

export class Echo extends StandardLanguage<Value> {
  parseProgram({ text }: Source, scope: nodes.Scope<Value>): Statement<Value>[] {
    const definition = scope.define("text", () => new ConstantNode(text));
    return returnLast([definition, new ExpressionStatement(scope.read("text"))]);
  }

  override createInspector(): StandardInspector<Value> {
    return new StandardInspector(this);
  }

  override createInterop(): StandardInterop<Value> {
    return new StandardInterop(this);
  }
}

// ## Standard control flow: BlockNode, IfNode, WhileNode, BreakNode, ContinueNode, ReturnNode

export const search = new BlockNode<Value>([
  new WhileNode(condition, new IfNode(condition, new BreakNode(), new ContinueNode())),
  new ReturnNode(expression),
]);

// ## Standard loops over items: Traversal

export class AdvanceNode extends Node {
  execute(cursor: { left: number }): Value | undefined {
    return cursor.left > 0 ? cursor.left-- : undefined;
  }
}

export class StartNode extends Node {
  execute(): { left: number } {
    return { left: 3 };
  }
}

const countDown: Traversal<Value, { left: number }> = {
  start: new StartNode(),
  advance: new AdvanceNode(),
};
scope.forEach("x", countDown, () => [new ExpressionStatement(scope.read("x"))]);

// ## Statements of your own: Statement, Expression, Condition, Completion, NORMAL, BREAK, CONTINUE,
// Return

export class TimesNode extends Node implements Statement<Value> {
  @Child private count: Expression<Value> = expression;
  @Child private guard: Condition<Value> = condition;
  @Child private body: Statement<Value> = statement;

  execute(frame: Frame<Value>): Completion<Value> {
    for (let left = Number(this.count.execute(frame)); left > 0; left--) {
      const completion = this.guard.execute(frame) ? this.body.execute(frame) : CONTINUE;
      if (completion instanceof Return) return completion;
      if (completion === BREAK) break;
    }
    return NORMAL;
  }
}

// ## Standard exceptions: ThrowNode, TryFinallyNode, ThrownValue, errorAt

try {
  new TryFinallyNode(new ThrowNode(expression), statement).execute(frame);
} catch (error) {
  if (error instanceof ThrownValue) console.log(error.value);
  else throw errorAt(statement, "it has failed");
}

// ## Standard calls: CallNode, CallCache, Closure

const constant = scope.function("constant", ["x"], () => [new ReturnNode(scope.read("x"))]);
export const call = new CallNode(constant, [expression]);

export class ForceNode extends Node {
  @Child private calls = new CallCache<Value>();

  execute(value: Value): Value {
    return value instanceof Closure ? this.calls.call(value, undefined, []) : value;
  }
}

// ## Standard parameters: FunctionOptions, BuiltinOptions, RestArgumentsNode

// function (low = 0, high = low)
const range: FunctionOptions<Value> = { defaults: [new ConstantNode(0), () => scope.read("low")] };
scope.function("range", ["low", "high"], () => [statement], range);

export class ListNode extends Node {
  @Child private items = new RestArgumentsNode<Value>();

  execute(frame: Frame<Value>): Value {
    return this.items.execute(frame);
  }
}

const variadic: BuiltinOptions<Value> = { hasRest: true };
new Echo(context).defineFunction("list", 0, () => new ListNode(), variadic);

// ## Standard methods: MethodTable, MethodCache, MethodCallNode

export const objectMethods = new MethodTable<Value>("Object");
export const listMethods = new MethodTable<Value>("List", objectMethods);
objectMethods.define("show", new Closure(target, []));

export class SendNode extends MethodCallNode<Value> {
  methodsOf(receiver: Value): MethodTable<Value> {
    return Array.isArray(receiver) ? listMethods : objectMethods;
  }
}

export class CanShowNode extends Node {
  @Child private show = new MethodCache<Value>("show");

  execute(table: MethodTable<Value>): boolean {
    return this.show.lookUp(table) !== undefined;
  }
}

// ## Standard globals: Globals, Global

const globals = new Globals<Value>();
const pi: Global<Value> = globals.lookUp("pi");
pi.set(3.14);
pi.get(); // A constant of compiled code, until it is assigned again.

// ## Testing nodes: testNode, NodeTester, NodeFactory, NodeOptions, Inputs, ConsistencyOptions

const add: NodeTester = testNode(
  createAddNode satisfies NodeFactory,
  { language: Calc } satisfies NodeOptions,
);
const inputs: Inputs = [
  [1, 2],
  ["a", "b"],
];
add.run(1, 2); // 3
add.assertConsistent(inputs, { view: String } satisfies ConsistencyOptions);

// ## Testing programs: testProgram, ProgramTester, ProgramOptions, OptimizedOptions, CheckFailure

const program: ProgramTester = testProgram(Calc, source.text, { runs: 3 } satisfies ProgramOptions);
try {
  program.assertConsistent();
  program.assertOptimized("square", { allow: ["a Float escapes"] } satisfies OptimizedOptions);
} catch (error) {
  if (error instanceof CheckFailure) console.error(error.message);
}

// ## Random programs: ModeComparison, Difference, Activity, Random, shrink, firstDifference

const comparison = new ModeComparison(run);
const random = new Random(1);
const text = random.some(9, () => `print ${random.below(100)};`).join("\n");
const difference: Difference | undefined = comparison.findDifference(text, 1);
if (difference)
  console.log(shrink(text, (part) => comparison.findDifference(part, 1) !== undefined));

const { compilations }: Activity = comparison.activity.default;
console.log(compilations, firstDifference("1\n2\n", "1\n3\n"));

// ## Testing offloading: compareOffloaded, OffloadedRun

const offloaded: OffloadedRun = compareOffloaded((options) => run(source.text, options), {
  offload: "threads",
});
console.log(offloaded.messages, offloaded.kernels);

// ## The launcher: launch, LaunchOptions

const calc: LaunchOptions = { command: "calc", module: "/work/dist/index.js", exportName: "Calc" };
launch(calc);

// ## The generator: generate, Generator, GenerateOptions, GenerateResult, watch, Watcher, LoweringNote

const project: GenerateOptions = { project: "tsconfig.json" };
const { notes }: GenerateResult = generate(project);
console.log(notes.map(({ name, reason }: LoweringNote) => `${name}: ${reason}`));

export const generator = new Generator(project); // It keeps the parsed project between runs.
const watcher: Watcher = watch(project, ({ written }) => console.log(written));
watcher.close();

// ## Diagnostics: Diagnostic, formatDiagnostics, ERROR_CODES, ErrorCode

const code: ErrorCode = ERROR_CODES.notExported;
const unexported = generate(project).diagnostics.filter((each: Diagnostic) => each.code === code);
console.error(formatDiagnostics(unexported));

// ## Bundlers: perigord, EsbuildPlugin, vite.perigord, VitePlugin

export const forEsbuild: EsbuildPlugin[] = [perigord({ project: "tsconfig.json" })];
export const forVite: VitePlugin[] = [vite.perigord()];
