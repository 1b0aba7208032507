/** Turns the syntax tree into nodes. What has no node of its own is spelled out in simpler ones. */
import type { Source } from "perigord";
import { BlockNode, BreakNode, IfNode, WhileNode } from "perigord/nodes";
import { createForNumberNode } from "../generated/factories.gen";
import type { LuaLanguage } from "../language";
import { ConstantNode, type Expression } from "../nodes/expression";
import { FunctionNode } from "../nodes/expressions/calls";
import { ArgTableNode } from "../nodes/expressions/constructors";
import { LocalNode } from "../nodes/expressions/variables";
import { TruthNode } from "../nodes/operators/logic";
import { type BodyTranslator, FunctionRoot, type LoopState } from "../nodes/roots";
import type { Statement } from "../nodes/statement";
import {
  AssignmentNode,
  IndexTarget,
  IndexAssignmentNode,
  LocalAssignmentNode,
  LocalTarget,
  MemberAssignmentNode,
  MultipleAssignmentNode,
  type Target,
} from "../nodes/statements/assignments";
import { CallStatement, ReturnNode } from "../nodes/statements/control";
import {
  CountingIteration,
  GenericIteration,
  LoopStatement,
  UntilNode,
} from "../nodes/statements/loops";
import * as syntax from "../syntax/tree";
import { ExpressionTranslator } from "./expressions";
import { isReadAfter, registerOf } from "./late-reads";
import { Chunk, FunctionScope } from "./scope";

export function translate(
  lua: LuaLanguage,
  source: Source,
  chunk: syntax.FunctionSyntax,
  isInspected: boolean,
): FunctionRoot {
  const scope = new FunctionScope(new Chunk(lua, source, isInspected), chunk);
  return new Translator(scope, chunk).root();
}

class Translator extends ExpressionTranslator implements BodyTranslator {
  constructor(
    scope: FunctionScope,
    private readonly definition: syntax.FunctionSyntax,
  ) {
    super(scope);
  }

  root(): FunctionRoot {
    const { scope, definition } = this;
    for (const parameter of definition.parameters) scope.addSlot(parameter);
    return scope.chunk.place(new FunctionRoot(scope.chunk.lua.context, scope, this), definition);
  }

  body(): Statement {
    const { scope } = this;
    const { parameters, arg, usesVarargs, body } = this.definition;
    const prologue = parameters
      .filter((parameter) => scope.chunk.sharedVariable(parameter) !== undefined)
      .map((parameter) => assignment(scope.declare(parameter), scope.holder(parameter)));
    if (arg !== undefined) {
      const table = usesVarargs
        ? new ConstantNode(undefined)
        : new ArgTableNode(parameters.length + 1);
      prologue.push(assignment(scope.declare(arg), table));
    }
    return sequence([...prologue, ...this.statements(body)], []);
  }

  protected function(definition: syntax.FunctionSyntax, self?: syntax.Variable): Expression {
    const inner = new FunctionScope(this.scope.chunk, definition, self);
    const sources = inner.captures.map((variable) => this.scope.holder(variable));
    return new FunctionNode(
      new Translator(inner, definition).root(),
      this.scope.environment(),
      sources,
    );
  }

  private statements({ statements }: syntax.Block): Statement[] {
    return statements.map((statement) =>
      this.scope.chunk.placeStatement(this.statement(statement), statement),
    );
  }

  /** Statements whose locals end with them. */
  private scoped(translate: () => Statement[]): Statement {
    return sequence(...this.scope.inBlock(translate));
  }

  private block(block: syntax.Block): Statement {
    return this.scoped(() => this.statements(block));
  }

  private statement(node: syntax.Statement): Statement {
    const { scope } = this;
    switch (node.kind) {
      case "block":
        return new BlockNode(...scope.inBlock(() => this.statements(node)));
      case "localDeclaration":
        return this.assign(
          node.variables.map((variable) => scope.declare(variable)),
          node.values,
        );
      case "localFunction":
        return this.localFunction(node);
      case "assignment":
        return this.assignment(node);
      case "callStatement":
        return new CallStatement(this.expression(node.call));
      case "if":
        return this.if(node);
      case "while":
        return new WhileNode(this.test(node.condition), this.block(node.body));
      case "repeat": {
        const body = this.scoped(() => [
          ...this.statements(node.body),
          scope.chunk.placeStatement(
            new UntilNode(this.condition(node.condition)),
            spanOf(node.condition),
          ),
        ]);
        return new WhileNode(new TruthNode(new ConstantNode(true)), body);
      }
      case "numericFor":
        return this.scoped(() => this.numericFor(node));
      case "genericFor":
        return this.scoped(() => this.genericFor(node));
      case "return":
        return new ReturnNode(
          this.list(node.values, syntax.isTailCall(node.values) ? "tail" : "plain"),
        );
      case "break":
        return new BreakNode();
    }
  }

  private assign(targets: Target[], values: readonly syntax.Expression[]): Statement {
    if (targets.length === 1 && values.length === 1)
      return assignment(targets[0], this.expression(values[0]));
    return new MultipleAssignmentNode(targets, this.list(values));
  }

  private localFunction({ variable, value }: syntax.LocalFunction): Statement {
    const { scope } = this;
    const declared = scope.declare(variable);
    if (!scope.chunk.mayChange(variable))
      return assignment(declared, this.function(value, variable));
    const declaration = assignment(declared, new ConstantNode(undefined));
    return sequence([declaration, assignment(scope.write(variable), this.function(value))], []);
  }

  private assignment({ targets, values }: syntax.Assignment): Statement {
    const [target] = targets;
    if (targets.length === 1 && values.length === 1 && target.kind === "index") {
      const { table, key } = target;
      const isLate =
        isReadAfter(table, key) || isReadAfter(table, values[0]) || isReadAfter(key, values[0]);
      if (!isLate) {
        const [receiver, value] = [this.expression(table), this.expression(values[0])];
        const node = syntax.isName(key)
          ? new MemberAssignmentNode(receiver, this.property(key.value), value)
          : new IndexAssignmentNode(receiver, this.expression(key), value);
        return this.scope.chunk.place(node, target);
      }
    }
    return this.scoped(() => {
      const steps: Statement[] = [];
      const places = this.places(targets, steps);
      return [...steps, this.assign(places, values)];
    });
  }

  /**
   * Adds the steps that evaluate tables and keys into hidden slots. A local stays where it is, unless
   * a later target assigns it, as in `t[i], i = 1, 2`. That target then begins by copying it.
   */
  private places(targets: readonly syntax.Target[], steps: Statement[]): Target[] {
    const { scope } = this;
    const operands: { node: Expression; register?: syntax.Variable }[] = [];
    for (const target of targets) {
      for (const each of target.kind === "index" ? [target.table, target.key] : []) {
        const [node, register] = [this.expression(each), registerOf(each)];
        operands.push(register ? { node, register } : { node: this.hide(node, steps) });
      }
      for (const [index, { node, register }] of operands.entries()) {
        if (target.kind === "local" && target.variable === register)
          operands[index] = { node: this.hide(node, steps) };
      }
    }
    return targets.map((target) => {
      if (target.kind === "local" || target.kind === "upvalue") return scope.write(target.variable);
      const place =
        target.kind === "global"
          ? new IndexTarget(scope.environment(), new ConstantNode(target.name))
          : new IndexTarget(operands.shift()!.node, operands.shift()!.node);
      return scope.chunk.place(place, target);
    });
  }

  private hide(value: Expression, steps: Statement[]): Expression {
    return value instanceof ConstantNode ? value : this.keep(value, steps);
  }

  /** Adds a step that keeps a value in a hidden slot, and gives the node that reads it there. */
  private keep(value: Expression, steps: Statement[]): LocalNode {
    const slot = this.scope.addSlot();
    steps.push(new LocalAssignmentNode(slot, value));
    return new LocalNode(slot, value.nameValue());
  }

  private if({ clauses, otherwise }: syntax.If): Statement {
    const branches = clauses.map(
      ({ condition, body }) => [this.test(condition), this.block(body)] as const,
    );
    return branches.reduceRight<Statement | undefined>(
      (alternative, [condition, body], index) => {
        const node = new IfNode(condition, body, alternative);
        // To tools, each `elseif` is a statement.
        return index === 0
          ? node
          : this.scope.chunk.placeStatement(node, spanOf(clauses[index].condition));
      },
      otherwise && this.block(otherwise),
    )!;
  }

  private numericFor(node: syntax.NumericFor): Statement[] {
    const { scope } = this;
    const steps: Statement[] = [];
    const counter = scope.addSlot();
    steps.push(new LocalAssignmentNode(counter, this.expression(node.initial)));
    const keep = (value: syntax.Expression): Expression =>
      isNumeral(value) ? this.expression(value) : this.keep(this.expression(value), steps);
    const limit = keep(node.limit);
    const step = node.step ? keep(node.step) : new ConstantNode(1);
    // All three are evaluated before any is converted.
    const convert = (role: string, value: syntax.Expression, slot: number): void => {
      const number = createForNumberNode(role, new LocalNode(slot));
      scope.chunk.place(number, { ...value, blame: node.blame });
      steps.push(new LocalAssignmentNode(slot, number));
    };
    if (!isNumeral(node.initial)) convert("initial value", node.initial, counter);
    if (limit instanceof LocalNode) convert("limit", node.limit, limit.slot);
    if (step instanceof LocalNode) convert("step", node.step!, step.slot);
    scope.loopStates.set(node.variable, [
      { name: "(for index)", slot: counter },
      loopState("(for limit)", limit),
      loopState("(for step)", step),
    ]);
    const [[variable], body] = this.forBody([node.variable], node.body);
    return [
      ...steps,
      new LoopStatement(new CountingIteration(counter, limit, step, variable, body)),
    ];
  }

  private genericFor({ variables, values, body, blame }: syntax.GenericFor): Statement[] {
    const [iterator, state, control] = [0, 1, 2].map(() => this.scope.addSlot());
    const slots = Object.freeze({ iterator, state, control });
    this.scope.loopStates.set(variables[0], [
      { name: "(for generator)", slot: iterator },
      { name: "(for state)", slot: state },
      { name: "(for control)", slot: control },
    ]);
    const hidden = [iterator, state, control].map((slot) => new LocalTarget(slot));
    return [
      new MultipleAssignmentNode(hidden, this.list(values)),
      new LoopStatement(new GenericIteration(slots, blame, ...this.forBody(variables, body))),
    ];
  }

  /** A loop's variables belong to its body, so each iteration has its own. */
  private forBody(
    variables: readonly syntax.Variable[],
    body: syntax.Block,
  ): [Target[], Statement] {
    let targets: Target[] = [];
    const block = this.scoped(() => {
      targets = variables.map((variable) => this.scope.declare(variable));
      return this.statements(body);
    });
    return [targets, block];
  }
}

function assignment(target: Target, value: Expression): Statement {
  return target instanceof LocalTarget
    ? new LocalAssignmentNode(target.slot, value)
    : new AssignmentNode(target, value);
}

function loopState(name: string, holder: Expression): LoopState {
  if (holder instanceof LocalNode) return { name, slot: holder.slot };
  return { name, value: (holder as ConstantNode).value };
}

function isNumeral(expression: syntax.Expression): boolean {
  return expression.kind === "constant" && typeof expression.value === "number";
}

/** An expression's place, without its blame. */
function spanOf({ start, end }: syntax.Span): syntax.Span {
  return { start, end };
}

function sequence(statements: Statement[], locals: readonly number[]): Statement {
  return statements.length === 1 && locals.length === 0
    ? statements[0]
    : new BlockNode(statements, locals);
}
