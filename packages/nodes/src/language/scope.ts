/**
 * Resolves names while a parser makes its one pass, and gives the nodes for them. A name is the nearest
 * local in the open blocks and functions, or else a global. Whether a local needs a cell is known only
 * at the end of its block, so nodes hold the `Local`, which each use keeps up to date.
 */
import {
  type CallTarget,
  FrameLayout,
  NeverInline,
  type Node,
  SoleValue,
  type SourceSection,
} from "perigord/runtime";
import { BlockNode, ExpressionStatement } from "../control/block";
import type { Expression, Statement } from "../control/kinds";
import { WhileNode } from "../control/while";
import { RethrowNode, TryCatchNode } from "../exceptions/try";
import { CapturedDefaultNode } from "../functions/arguments";
import { type Capture, type Closure, FunctionNode, ReadCapturedNode } from "../functions/closure";
import { BodyRoot, FunctionRoot, type Locals, type Signature } from "../functions/roots";
import { ConstantNode } from "../variables/constant";
import { NextItemNode, type Traversal } from "../variables/for-each";
import { type Global, ReadGlobalNode, WriteGlobalNode } from "../variables/globals";
import {
  AssignNode,
  DeclareLocalNode,
  DefineLocalNode,
  Local,
  NAMELESS,
  ReadLocalNode,
  type VariableNode,
} from "../variables/locals";
import type { StandardLanguage } from "./standard-language";

export interface FunctionOptions<V> {
  /** The name for `this`, if there is to be one. */
  readonly receiver?: string;
  /** Where tools and traces place the function. */
  readonly section?: SourceSection;
  /**
   * For the last parameters. A node is evaluated once, as the closure is made. A function parses a
   * node that sees the earlier parameters, and is evaluated by each call that lacks the argument.
   */
  readonly defaults?: readonly (Expression<V> | (() => Expression<V>))[];
  /** Whether it takes further arguments, which a `RestArgumentsNode` gives. */
  readonly hasRest?: boolean;
}

/** The slot of a `Local` that is no variable of any frame. */
const NO_SLOT = -1;

/** A function, or the program, while it is being parsed. */
@NeverInline
class OpenFunction<V> implements Locals<V> {
  readonly layout = new FrameLayout();
  readonly locals: Local<V>[] = [];
  readonly captures: Local<V>[] = [];
  readonly closures: SoleValue<Closure<V>>;
  /** Those captures that are no variables, but the values of defaults. */
  readonly capturedDefaults = new Map<Local<V>, Capture>();
  /** The locals of the open blocks, outermost first. One with no slot stands for a global. */
  readonly visible: Local<V>[] = [];
  /** The innermost open handler. It gets a slot for its error once that is to be thrown again. */
  handler: { errorSlot?: number } | undefined = undefined;
  openBlocks = 0;
  openLoops = 0;

  constructor(
    name: string,
    readonly outer: OpenFunction<V> | undefined,
    readonly isInspected: boolean,
  ) {
    this.closures = new SoleValue(`closure of ${name}`);
  }

  declare(name: string): Local<V> {
    const local = this.addLocal(name);
    this.visible.push(local);
    return local;
  }

  addLocal(name: string): Local<V> {
    const local = new Local<V>(name, this.layout.addSlot(name), this.isInspected);
    this.locals.push(local);
    return local;
  }

  find(name: string): Local<V> | undefined {
    const local = this.visible.findLast((each) => each.name === name);
    if (local === undefined) return this.outer?.find(name);
    return local.slot === NO_SLOT ? undefined : local;
  }

  /** Gives the node with which this function reads a value that is computed as its closure is made. */
  captureDefault(value: Expression<V>): Expression<V> {
    if (value instanceof ConstantNode) return value;
    const local = new Local<V>(NAMELESS, NO_SLOT, false);
    this.capturedDefaults.set(local, new CapturedDefaultNode(value));
    return this.access(local, false);
  }

  access(local: Local<V>, isAssignment: boolean): VariableNode<V> {
    const isOwn = this.locals[local.slot] === local;
    local.noteUse(!isOwn, isAssignment);
    if (isOwn) return new ReadLocalNode(local);
    if (!this.captures.includes(local)) this.captures.push(local);
    return new ReadCapturedNode(local, this.closures, this.captures.indexOf(local));
  }
}

@NeverInline
export class Scope<V> {
  private current: OpenFunction<V>;

  /** A `StandardLanguage` makes one for each source. `overlay` hides the globals of its names. */
  constructor(
    private readonly language: StandardLanguage<V>,
    private readonly overlay: ReadonlyMap<string, Global<V>> = new Map(),
  ) {
    const isInspected = !language.context.stack.localsArePrivate.isValid();
    this.current = new OpenFunction("the program", undefined, isInspected);
  }

  /** Whether `break` and `continue` may stand here. */
  get isInLoop(): boolean {
    return this.current.openLoops > 0;
  }

  /** Whether `rethrow` may stand here. */
  get isInHandler(): boolean {
    return this.current.handler !== undefined;
  }

  isLocal(name: string): boolean {
    return this.current.find(name) !== undefined;
  }

  read(name: string): Expression<V> {
    const local = this.current.find(name);
    return local ? this.current.access(local, false) : new ReadGlobalNode(this.global(name));
  }

  /** An assignment to a global also defines it. */
  assign(name: string, value: Expression<V>): Expression<V> {
    const local = this.current.find(name);
    if (local === undefined) return new WriteGlobalNode(this.global(name), value);
    return new AssignNode(this.current.access(local, true), value);
  }

  /**
   * Declares a variable: a global if no block or function is open, and otherwise a local. The name
   * stands for it already inside `parseValue`, so a function can call itself.
   */
  define(name: string, parseValue: () => Expression<V>): Statement<V> {
    if (this.isAtTop) return new ExpressionStatement(this.assign(name, parseValue()));
    const local = this.current.declare(name);
    local.isInitialized = false;
    const value = parseValue();
    local.isInitialized = true;
    return new DefineLocalNode(local, value);
  }

  /** Like `define`, but the variable has no value until it is assigned. */
  declare(name: string): Statement<V> {
    if (this.isAtTop) return new BlockNode([]);
    const local = this.current.declare(name);
    local.startsEmpty = true;
    return new DeclareLocalNode(local);
  }

  /** Up to the end of the block, the name stands for the global, whatever locals lie further out. */
  useGlobal(name: string): void {
    this.current.visible.push(new Local(name, NO_SLOT, false));
  }

  /** What `parse` defines is visible up to the end of the block. */
  block(parse: () => Statement<V>[]): Statement<V> {
    const { current } = this;
    const start = current.visible.length;
    current.openBlocks++;
    const statements = parse();
    current.openBlocks--;
    const slots = current.visible.splice(start).map(({ slot }) => slot);
    return new BlockNode(
      statements,
      slots.filter((slot) => slot !== NO_SLOT),
    );
  }

  /** Parses the body of a loop, in which `isInLoop` holds. */
  loop(parseBody: () => Statement<V>): Statement<V> {
    this.current.openLoops++;
    const body = parseBody();
    this.current.openLoops--;
    return body;
  }

  /** A loop whose body finds each item in a new local of this name. `isInLoop` holds in it. */
  forEach<C>(
    name: string,
    { start, advance }: Traversal<V, C>,
    parseBody: () => Statement<V>[],
  ): Statement<V> {
    return this.block(() => {
      const cursor = this.current.declare(NAMELESS) as Local<unknown>;
      const [item, body] = this.blockWith(name, () => [this.loop(() => this.block(parseBody))]);
      const loop = new WhileNode<V>(new NextItemNode(cursor as Local<C>, advance, item), body);
      return [new DefineLocalNode(cursor, start) as Statement<V>, loop];
    });
  }

  /** Gives the node that makes a closure. */
  function(
    name: string,
    parameters: readonly string[],
    parseBody: () => Statement<V>[],
    options: FunctionOptions<V> = {},
  ): Expression<V> {
    const outer = this.current;
    const inner = (this.current = new OpenFunction(name, outer, outer.isInspected));
    const signature = this.declareParameters(parameters, options);
    const root = new FunctionRoot(
      this.language,
      name,
      inner,
      signature,
      new BlockNode(parseBody()),
    );
    root.setSourceSection(options.section);
    this.current = outer;
    const captured = inner.captures.map(
      (local) => inner.capturedDefaults.get(local) ?? outer.access(local, false),
    );
    // The language has promised that closures are among its values.
    return new FunctionNode(
      root.getCallTarget(),
      inner.closures,
      captured,
    ) as Node as Expression<V>;
  }

  /** The handler finds what was thrown in a local of this name. */
  tryCatch(body: Statement<V>, name: string, parseHandler: () => Statement<V>[]): Statement<V> {
    const { current } = this;
    const outer = current.handler;
    current.handler = {};
    const [caught, handler] = this.blockWith(name, parseHandler);
    const { errorSlot } = current.handler;
    current.handler = outer;
    const node = new TryCatchNode(body, errorSlot, caught, handler);
    return errorSlot === undefined ? node : new BlockNode([node], [errorSlot]);
  }

  /** Throws on the error of the innermost handler, as if that had not caught it. */
  rethrow(): Statement<V> {
    const { handler } = this.current;
    if (handler === undefined) throw new Error("No handler is open: test isInHandler first.");
    return new RethrowNode((handler.errorSlot ??= this.current.addLocal(NAMELESS).slot));
  }

  /** Ends the parse, and gives the function of no arguments that runs these statements. */
  program(name: string, statements: Statement<V>[]): CallTarget<V> {
    const body = new BlockNode(statements);
    return new BodyRoot(this.language, name, this.current, body).getCallTarget();
  }

  private get isAtTop(): boolean {
    return this.current.outer === undefined && this.current.openBlocks === 0;
  }

  private declareParameters(names: readonly string[], options: FunctionOptions<V>): Signature<V> {
    const { current } = this;
    const { defaults: given = [], hasRest = false } = options;
    const required = names.length - given.length;
    if (required < 0) throw new RangeError("A function has more defaults than parameters.");
    const receiver = options.receiver === undefined ? undefined : current.declare(options.receiver);
    const parameters = names.slice(0, required).map((name) => current.declare(name));
    const defaults = given.map((each, index) => {
      const value = typeof each === "function" ? each() : current.captureDefault(each);
      parameters.push(current.declare(names[required + index]));
      return value;
    });
    return { receiver, parameters, defaults, hasRest };
  }

  /** A block that starts with a local, which another node binds. */
  private blockWith(name: string, parse: () => Statement<V>[]): [Local<V>, Statement<V>] {
    let local!: Local<V>;
    const block = this.block(() => {
      local = this.current.declare(name);
      return parse();
    });
    return [local, block];
  }

  private global(name: string): Global<V> {
    return this.overlay.get(name) ?? this.language.globals.lookUp(name);
  }
}
