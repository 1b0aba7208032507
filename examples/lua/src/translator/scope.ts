import { CapturedVariable, FrameLayout, type Node, type Source } from "perigord";
import type { LuaLanguage } from "../language";
import type { Expression } from "../nodes/expression";
import {
  EnvironmentNode,
  LocalNode,
  SharedVariableNode,
  UpvalueNode,
} from "../nodes/expressions/variables";
import { LuaNode } from "../nodes/lua-node";
import type { FunctionPlan, LoopState } from "../nodes/roots";
import {
  CellTarget,
  LocalTarget,
  NewCellTarget,
  type Target,
} from "../nodes/statements/assignments";
import { Closures } from "../runtime/closures";
import type { Value } from "../runtime/values";
import type { FunctionSyntax, Span, Variable } from "../syntax/tree";

/** What all functions of one source share while they are translated. */
export class Chunk {
  private readonly shared = new Map<Variable, CapturedVariable<Value>>();

  /** `isInspected` says that any variable may be assigned from outside. */
  constructor(
    readonly lua: LuaLanguage,
    readonly source: Source,
    private readonly isInspected: boolean,
  ) {}

  /** Gives a node its place in the source. */
  place<T extends Node>(node: T, span: Span & { blame?: number }): T {
    if (span.blame !== undefined && node instanceof LuaNode) node.blame = span.blame;
    return node.setSourceSection(this.source.section(span.start, span.end));
  }

  /** Gives a statement its place, and lets tools stop at it, count it and time it. */
  placeStatement<T extends Node>(node: T, span: Span): T {
    return this.place(node, span).addTag("statement");
  }

  mayChange(variable: Variable): boolean {
    return variable.isAssigned || this.isInspected;
  }

  /** `undefined` for a variable that needs no cell. */
  sharedVariable(variable: Variable): CapturedVariable<Value> | undefined {
    if (!variable.isCaptured || !this.mayChange(variable)) return undefined;
    if (!this.shared.has(variable)) this.shared.set(variable, new CapturedVariable(variable.name));
    return this.shared.get(variable);
  }
}

/** Where one function finds its variables. */
export class FunctionScope implements FunctionPlan {
  readonly name: string;
  readonly layout = new FrameLayout();
  readonly closures: Closures;
  readonly parameterCount: number;
  readonly slots = new Map<Variable, number>();
  readonly captures: readonly Variable[];
  readonly upvalues: readonly Variable[];
  readonly isVararg: boolean;
  readonly usesVarargs: boolean;
  readonly hasUnnamedArg: boolean;
  readonly bodyStart: number;
  private loops: Map<Variable, readonly LoopState[]> | undefined = undefined;
  readonly makesTailCalls: boolean;
  /** The slots of the innermost block, if that is not the function's own. */
  private blockSlots: number[] | undefined = undefined;

  /** `self` is the variable that holds this very closure, and so need not be captured. */
  constructor(
    readonly chunk: Chunk,
    syntax: FunctionSyntax,
    private readonly self?: Variable,
  ) {
    this.name = syntax.name ?? "anonymous function";
    this.closures = new Closures(this.name);
    this.parameterCount = syntax.parameters.length;
    const selfAt = self === undefined ? -1 : syntax.captures.indexOf(self);
    this.captures = selfAt < 0 ? syntax.captures : syntax.captures.toSpliced(selfAt, 1);
    this.upvalues = syntax.captures;
    this.isVararg = syntax.isVararg;
    this.usesVarargs = syntax.usesVarargs;
    this.hasUnnamedArg = syntax.isVararg && syntax.arg === undefined && this.name !== "main chunk";
    this.bodyStart = syntax.body.start;
    this.makesTailCalls = syntax.makesTailCalls;
  }

  /** Made on demand, since most functions of a script never run. */
  get loopStates(): Map<Variable, readonly LoopState[]> {
    return (this.loops ??= new Map());
  }

  sharedVariable(variable: Variable): CapturedVariable<Value> | undefined {
    return this.chunk.sharedVariable(variable);
  }

  /** Runs `translate`, and gives its result with the slots that it has added. */
  inBlock<T>(translate: () => T): [T, number[]] {
    const outer = this.blockSlots;
    const slots: number[] = (this.blockSlots = []);
    const result = translate();
    this.blockSlots = outer;
    return [result, slots];
  }

  /** Without a variable the slot is a hidden one. */
  addSlot(variable?: Variable): number {
    const slot = this.layout.addSlot(variable?.name);
    if (variable !== undefined) this.slots.set(variable, slot);
    this.blockSlots?.push(slot);
    return slot;
  }

  environment(): EnvironmentNode {
    return new EnvironmentNode(this.closures);
  }

  declare(variable: Variable): Target {
    const slot = this.slots.get(variable) ?? this.addSlot(variable);
    return this.chunk.sharedVariable(variable) ? new NewCellTarget(slot) : new LocalTarget(slot);
  }

  read(variable: Variable): Expression {
    const shared = this.chunk.sharedVariable(variable);
    return shared ? new SharedVariableNode(shared, this.holder(variable)) : this.holder(variable);
  }

  write(variable: Variable): Target {
    const shared = this.chunk.sharedVariable(variable);
    return shared
      ? new CellTarget(shared, this.holder(variable))
      : new LocalTarget(this.slots.get(variable)!);
  }

  /** Reads the variable's value or, if it has one, its cell. */
  holder(variable: Variable): Expression {
    const slot = this.slots.get(variable);
    if (slot !== undefined) return new LocalNode(slot, { kind: "local", text: variable.name });
    return new UpvalueNode(
      this.closures,
      variable === this.self ? undefined : this.captures.indexOf(variable),
      variable.name,
    );
  }
}
