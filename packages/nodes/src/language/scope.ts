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
import { TryCatchNode } from "../exceptions/try";
import { type Closure, FunctionNode, ReadCapturedNode } from "../functions/closure";
import { BodyRoot, FunctionRoot, type Locals } from "../functions/roots";
import { NextItemNode, type Traversal } from "../variables/for-each";
import { type Global, ReadGlobalNode, WriteGlobalNode } from "../variables/globals";
import {
  AssignNode,
  DefineLocalNode,
  Local,
  NAMELESS,
  ReadLocalNode,
  type VariableNode,
} from "../variables/locals";
import type { StandardLanguage } from "./standard-language";

/** A function, or the program, while it is being parsed. */
@NeverInline
class OpenFunction<V> implements Locals<V> {
  readonly layout = new FrameLayout();
  readonly locals: Local<V>[] = [];
  readonly captures: Local<V>[] = [];
  readonly closures: SoleValue<Closure<V>>;
  /** The locals of the open blocks, outermost first. */
  readonly visible: Local<V>[] = [];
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
    const local = new Local<V>(name, this.layout.addSlot(name), this.isInspected);
    this.locals.push(local);
    this.visible.push(local);
    return local;
  }

  find(name: string): Local<V> | undefined {
    return this.visible.findLast((local) => local.name === name) ?? this.outer?.find(name);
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
    if (this.current.outer === undefined && this.current.openBlocks === 0) {
      return new ExpressionStatement(this.assign(name, parseValue()));
    }
    const local = this.current.declare(name);
    local.isInitialized = false;
    const value = parseValue();
    local.isInitialized = true;
    return new DefineLocalNode(local, value);
  }

  /** What `parse` defines is visible up to the end of the block. */
  block(parse: () => Statement<V>[]): Statement<V> {
    const { current } = this;
    const start = current.visible.length;
    current.openBlocks++;
    const statements = parse();
    current.openBlocks--;
    const slots = current.visible.splice(start).map(({ slot }) => slot);
    return new BlockNode(statements, slots);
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

  /**
   * Gives the node that makes a closure. `receiver` is the name for `this`, if there is to be one.
   * Tools and traces place the function at `section`.
   */
  function(
    name: string,
    parameters: readonly string[],
    parseBody: () => Statement<V>[],
    { receiver, section }: { receiver?: string; section?: SourceSection } = {},
  ): Expression<V> {
    const outer = this.current;
    const inner = (this.current = new OpenFunction(name, outer, outer.isInspected));
    const root = new FunctionRoot(
      this.language,
      name,
      inner,
      receiver === undefined ? undefined : inner.declare(receiver),
      parameters.map((parameter) => inner.declare(parameter)),
      new BlockNode(parseBody()),
    ).setSourceSection(section);
    this.current = outer;
    const captured = inner.captures.map((local) => outer.access(local, false));
    // The language has promised that closures are among its values.
    return new FunctionNode(
      root.getCallTarget(),
      inner.closures,
      captured,
    ) as Node as Expression<V>;
  }

  /** The handler finds what was thrown in a local of this name. */
  tryCatch(body: Statement<V>, name: string, parseHandler: () => Statement<V>[]): Statement<V> {
    return new TryCatchNode(body, ...this.blockWith(name, parseHandler));
  }

  /** Ends the parse, and gives the function of no arguments that runs these statements. */
  program(name: string, statements: Statement<V>[]): CallTarget<V> {
    const body = new BlockNode(statements);
    return new BodyRoot(this.language, name, this.current, body).getCallTarget();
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
