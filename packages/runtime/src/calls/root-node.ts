import type { Context } from "../context/context";
import type { InvalidationCause } from "../context/events";
import type { Executable } from "../instrumentation/probe";
import { Node, type Tag } from "../nodes/node";
import { Assumption } from "../speculation/assumption";
import { NeverInline, transferToInterpreterAndInvalidate } from "../speculation/directives";
import { Child } from "../speculation/fields";
import type { SoleValue } from "../speculation/profiles";
import { CallTarget } from "./call-target";
import { type Frame, FrameLayout } from "./frame";

const FEW_SUSPENSIONS = 4;
/** An exit and its resumption cost what optimized code gains in so many calls or iterations. */
const HEAT_PER_SUSPENSION = 1000;
/** So many such exits cost about as much as one more round of discarding and compiling. */
const FIRST_SPARE_SUSPENSIONS = 4000;

/** The assumption that a tree keeps its nodes. */
export class UnchangedTree extends Assumption {
  constructor(private readonly root: RootNode) {
    super(`${root.name} is unchanged`);
  }

  protected override asCause(): InvalidationCause {
    return { kind: "tree", root: this.root };
  }
}

/** The root of one guest function's tree. `V` is the language's value type. */
export abstract class RootNode<V = unknown> extends Node {
  /** Calls and loop iterations that the interpreter has run here. */
  heat = 0;
  /** Override it with true if the tree has call nodes of the kind "tail". */
  readonly makesTailCalls: boolean = false;
  /**
   * Override it if the first argument of each call is the closure that was called, and add every
   * closure to it. Stack walks then give each activation's `callee`.
   */
  readonly soleClosure: SoleValue<object> | undefined = undefined;
  /** For the engine: holds until this function first returns a deferred tail call. */
  readonly neverDefers = new Assumption("a function defers no tail call");
  /** For the engine: counts the changes to the tree, new cases included. */
  treeVersion = 0;
  private target: CallTarget<V> | undefined = undefined;
  private timesSuspended = 0;
  private spareSuspensions = 0;
  private seldomSuspends: Assumption | undefined = undefined;
  private isTreePrepared = false;
  private sameNodes: Assumption | undefined = undefined;
  /** For the engine: `execute` inside its probes, while a tool is attached. */
  @Child probedBody: Executable | undefined = undefined;

  constructor(
    readonly context: Context,
    readonly name: string,
    readonly layout: FrameLayout = new FrameLayout(),
  ) {
    super();
  }

  abstract execute(frame: Frame<V>): V;

  /**
   * Override it to build the tree only when the function is first called, or a tool looks at it. It
   * may add slots and set children. After a stack overflow inside it, it is called again.
   */
  protected buildTree(): void {}

  /** For the engine: makes sure that the tree is there. */
  @NeverInline
  prepareTree(): void {
    if (this.isTreePrepared) return;
    this.buildTree();
    this.adoptChildren();
    this.isTreePrepared = true;
  }

  /** One activation, in every tier. */
  activate(frame: Frame<V>): V {
    this.context.safepoints.poll(this);
    return this.context.instrumentation.isUnused() ? this.execute(frame) : this.runProbed(frame);
  }

  private runProbed(frame: Frame<V>): V {
    if (this.probedBody === undefined) {
      transferToInterpreterAndInvalidate();
      this.context.instrumentation.noticeRoot(this);
    }
    return this.probedBody!.execute(frame) as V;
  }

  @NeverInline
  override hasTag(tag: Tag): boolean {
    return tag === "root" || super.hasTag(tag);
  }

  override getRoot(): RootNode<V> {
    return this;
  }

  /** The way to call this function. The first request adopts the tree. */
  @NeverInline
  getCallTarget(): CallTarget<V> {
    if (this.target === undefined) {
      this.adoptChildren();
      this.target = new CallTarget(this);
      const { instrumentation } = this.context;
      if (!instrumentation.isUnused()) instrumentation.noticeRoot(this);
    }
    return this.target;
  }

  /** For code of either tier: holds while nodes only learn new cases, and none takes another's place. */
  @NeverInline
  assumeSameNodes(): Assumption {
    return (this.sameNodes ??= new UnchangedTree(this));
  }

  /** For the engine: whether the function is best kept as baseline code that can be resumed in place. */
  get suspendsOften(): boolean {
    return (
      this.timesSuspended >= FEW_SUSPENSIONS &&
      this.timesSuspended * HEAT_PER_SUSPENSION > this.heat
    );
  }

  /** For code that can be suspended only by an exit. It is broken if the function suspends often. */
  @NeverInline
  assumeSeldomSuspends(): Assumption {
    return (this.seldomSuspends ??= new Assumption(`${this.name} is seldom suspended`));
  }

  /** For the engine. */
  @NeverInline
  noteSuspension(): void {
    this.timesSuspended++;
    if (this.seldomSuspends === undefined || !this.suspendsOften) return;
    this.seldomSuspends.invalidate();
    this.seldomSuspends = undefined;
    this.spareSuspensions = Math.max(4 * this.spareSuspensions, FIRST_SPARE_SUSPENSIONS);
  }

  /**
   * For the engine. Optimized code counts no heat, so in time any function that it suspends seems to
   * suspend often. One that has then proved otherwise is trusted for longer each time.
   */
  @NeverInline
  noteOptimized(): void {
    const allowed = Math.floor(this.heat / HEAT_PER_SUSPENSION);
    this.timesSuspended = Math.min(this.timesSuspended, allowed - this.spareSuspensions);
  }

  /** Discards all compiled code that holds nodes of this tree. */
  @NeverInline
  reportChange(reason: string): void {
    this.treeVersion++;
    this.sameNodes?.invalidate(reason);
    this.sameNodes = undefined;
  }
}
