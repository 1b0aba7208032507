import type { CallKind } from "perigord";
import * as nodes from "../generated/factories.gen";
import { ConstantNode, type Expression } from "../nodes/expression";
import { CallNode, MethodCallNode } from "../nodes/expressions/calls";
import {
  type FieldNode,
  ItemNode,
  KeyedFieldNode,
  RestItemNode,
  TableNode,
} from "../nodes/expressions/constructors";
import { IndexNode } from "../nodes/expressions/indexing";
import { ListNode } from "../nodes/expressions/lists";
import { VarargsNode } from "../nodes/expressions/variables";
import { AndNode, NotNode, OrNode } from "../nodes/operators/logic";
import * as syntax from "../syntax/tree";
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

const UNARY: Record<syntax.UnaryOperator, (operand: Expression) => Expression> = {
  "-": nodes.createNegateNode,
  "#": nodes.createLengthNode,
  not: (operand) => new NotNode(operand),
};

/** Makes the nodes for the expressions of one function. */
export abstract class ExpressionTranslator {
  constructor(protected readonly scope: FunctionScope) {}

  protected abstract function(definition: syntax.FunctionSyntax): Expression;

  protected expression(expression: syntax.Expression, kind: CallKind = "plain"): Expression {
    return this.scope.chunk.place(this.nodeFor(expression, kind), expression);
  }

  protected list(expressions: readonly syntax.Expression[], kind: CallKind = "plain"): ListNode {
    const singles = expressions.map((each) => this.expression(each, kind));
    const last = expressions.at(-1);
    return new ListNode(
      singles,
      last !== undefined && syntax.isMultiple(last) ? singles.pop() : undefined,
    );
  }

  private nodeFor(node: syntax.Expression, kind: CallKind): Expression {
    switch (node.kind) {
      case "constant":
        return new ConstantNode(node.value);
      case "varargs":
        return new VarargsNode(this.scope.parameterCount + 1);
      case "local":
      case "upvalue":
        return this.scope.read(node.variable);
      case "global":
        return new IndexNode(this.scope.environment(), new ConstantNode(node.name));
      case "index":
        return new IndexNode(this.expression(node.table), this.expression(node.key));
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
        return BINARY[node.operator](this.expression(node.left), this.expression(node.right));
      case "unary":
        return UNARY[node.operator](this.expression(node.operand));
      case "table":
        return new TableNode(
          node.fields.map((field) => this.field(field, field === node.fields.at(-1))),
        );
      case "function":
        return this.function(node);
    }
  }

  private field({ key, value }: syntax.Field, isLast: boolean): FieldNode {
    if (key !== undefined)
      return this.scope.chunk.place(
        new KeyedFieldNode(this.expression(key), this.expression(value)),
        value,
      );
    const item = this.expression(value);
    return isLast && syntax.isMultiple(value) ? new RestItemNode(item) : new ItemNode(item);
  }
}
