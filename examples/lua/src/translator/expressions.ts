import { type CallKind, NamedProperty, ObjectLayout } from "perigord";
import * as nodes from "../generated/factories.gen";
import { ConstantNode, type Expression } from "../nodes/expression";
import { CallNode, MethodCallNode } from "../nodes/expressions/calls";
import {
  type FieldNode,
  ItemNode,
  KeyedFieldNode,
  NamedFieldNode,
  OverridingFieldNode,
  RestItemNode,
  TableNode,
} from "../nodes/expressions/constructors";
import { DataNode, isLargeData } from "../nodes/expressions/data";
import { IndexNode, MemberNode } from "../nodes/expressions/indexing";
import { ListNode } from "../nodes/expressions/lists";
import { LateOperandNode, LocalNode, VarargsNode } from "../nodes/expressions/variables";
import {
  AndNode,
  BothNode,
  EitherNode,
  NotNode,
  OrNode,
  TruthNode,
} from "../nodes/operators/logic";
import type { Value } from "../runtime/values";
import type { Condition } from "../nodes/statement";
import * as syntax from "../syntax/tree";
import { isReadAfter } from "./late-reads";
import type { FunctionScope } from "./scope";

const BINARY: Record<syntax.BinaryOperator, (left: Expression, right: Expression) => Expression> = {
  "+": nodes.createAddNode,
  "-": nodes.createSubtractNode,
  "*": nodes.createMultiplyNode,
  "/": nodes.createDivideNode,
  "%": nodes.createModuloNode,
  "^": nodes.createPowerNode,
  "..": nodes.createConcatenateNode,
  "==": nodes.createEqualNode,
  "~=": (left, right) => new NotNode(nodes.createEqualNode(left, right)),
  "<": (left, right) => nodes.createCompareNode(false, false, left, right),
  "<=": (left, right) => nodes.createCompareNode(true, false, left, right),
  ">": (left, right) => nodes.createCompareNode(false, true, left, right),
  ">=": (left, right) => nodes.createCompareNode(true, true, left, right),
  and: (left, right) => new AndNode(left, right),
  or: (left, right) => new OrNode(left, right),
};

/** The operators that are done with their left operand before they evaluate the right one. */
const IN_TURN: readonly syntax.BinaryOperator[] = ["..", "and", "or"];

/** PUC Lua stores the items of a constructor in batches of this size. */
const ITEMS_PER_BATCH = 50;

const UNARY = { "-": nodes.createNegateNode, "#": nodes.createLengthNode };

/** In a condition, these operators give booleans. */
const LOGICAL = ["==", "~=", "<", "<=", ">", ">=", "and", "or", "not"];

/** Makes the nodes for the expressions of one function. */
export abstract class ExpressionTranslator {
  constructor(protected readonly scope: FunctionScope) {}

  protected abstract function(definition: syntax.FunctionSyntax): Expression;

  protected expression(expression: syntax.Expression, kind: CallKind = "plain"): Expression {
    // Nothing can go wrong at a constant, and data files have millions.
    if (expression.kind === "constant") return new ConstantNode(expression.value);
    return this.scope.chunk.place(this.nodeFor(expression, kind), expression);
  }

  /** An expression of which only the truth is used. */
  protected condition(node: syntax.Expression): Expression {
    if (node.kind !== "binary" || (node.operator !== "and" && node.operator !== "or"))
      return this.expression(node);
    const type = node.operator === "and" ? BothNode : EitherNode;
    return this.scope.chunk.place(
      new type(this.condition(node.left), this.condition(node.right)),
      node,
    );
  }

  /** The condition of an `if` or a `while`. */
  protected test(node: syntax.Expression): Condition {
    const condition = this.condition(node);
    const hasOperator = node.kind === "binary" || node.kind === "unary";
    const isBoolean = hasOperator && LOGICAL.includes(node.operator);
    return isBoolean ? (condition as Condition) : new TruthNode(condition);
  }

  protected property(name: string): NamedProperty<Value> {
    return new NamedProperty(this.scope.chunk.lua.emptyShape, name);
  }

  protected list(expressions: readonly syntax.Expression[], kind: CallKind = "plain"): ListNode {
    const singles = expressions.map((each) => this.expression(each, kind));
    const last = expressions.at(-1);
    return new ListNode(
      singles,
      last !== undefined && syntax.isMultiple(last) ? singles.pop() : undefined,
    );
  }

  private nodeFor(node: Exclude<syntax.Expression, syntax.Constant>, kind: CallKind): Expression {
    switch (node.kind) {
      case "varargs":
        return new VarargsNode(this.scope.parameterCount + 1);
      case "local":
      case "upvalue":
        return this.scope.read(node.variable);
      case "global":
        return new MemberNode(this.scope.environment(), this.property(node.name));
      case "index":
        return syntax.isName(node.key)
          ? new MemberNode(this.expression(node.table), this.property(node.key.value))
          : new IndexNode(...this.operands(node.table, node.key));
      case "call":
        return new CallNode(this.expression(node.callee), this.list(node.args), kind);
      case "methodCall":
        this.scope.chunk.lua.emptyShape.declareKey(node.name);
        return new MethodCallNode(
          this.expression(node.receiver),
          node.name,
          node.nameStart,
          this.list(node.args),
          kind,
        );
      case "parentheses":
        return this.expression(node.inner);
      case "binary":
        return IN_TURN.includes(node.operator)
          ? BINARY[node.operator](this.expression(node.left), this.expression(node.right))
          : BINARY[node.operator](...this.operands(node.left, node.right));
      case "unary":
        return node.operator === "not"
          ? new NotNode(this.condition(node.operand))
          : UNARY[node.operator](this.expression(node.operand));
      case "table":
        return isLargeData(node) ? new DataNode(node) : this.table(node.fields);
      case "function":
        return this.function(node);
    }
  }

  /** The two operands of an instruction. See `late-reads.ts`. */
  private operands(first: syntax.Expression, second: syntax.Expression): [Expression, Expression] {
    const [left, right] = [this.expression(first), this.expression(second)];
    if (!isReadAfter(first, second)) return [left, right];
    const slot = this.scope.addSlot();
    return [new LateOperandNode(left, right, slot), new LocalNode(slot, right.nameValue())];
  }

  private table(fields: readonly syntax.Field[]): TableNode {
    const { emptyShape } = this.scope.chunk.lua;
    const keys = fields.map(({ key }) => key).filter((key) => key !== undefined);
    const names = keys.every(syntax.isName) ? keys.map(({ value }) => value) : undefined;
    const layout = names && ObjectLayout.of(emptyShape, names);
    return new TableNode(layout?.shape ?? emptyShape, this.fields(fields, layout));
  }

  private fields(fields: readonly syntax.Field[], layout: ObjectLayout | undefined): FieldNode[] {
    let items = 0;
    return fields.map(({ key, value }, index) => {
      if (key === undefined) {
        items++;
        const isRest = index === fields.length - 1 && syntax.isMultiple(value);
        return new (isRest ? RestItemNode : ItemNode)(this.expression(value));
      }
      if (layout !== undefined)
        return new NamedFieldNode(layout, index - items, this.expression(value));
      const stored = items - (items % ITEMS_PER_BATCH);
      const operands = this.operands(key, value);
      const field =
        stored === 0
          ? new KeyedFieldNode(...operands)
          : new OverridingFieldNode(...operands, stored);
      return this.scope.chunk.place(field, value);
    });
  }
}
