import * as nodes from "../generated/factories.gen";
import type { Expression } from "../nodes/expression";
import { AndNode, NotNode, OrNode } from "../nodes/operators/logic";
import type { TokenKind } from "./lexer";

export enum Precedence {
  None,
  Or,
  And,
  Comparison,
  Sum,
  Product,
}

export interface Operator {
  readonly precedence: Precedence;
  readonly create: (left: Expression, right: Expression) => Expression;
}

const operator = (precedence: Precedence, create: Operator["create"]): Operator => ({
  precedence,
  create,
});

/** The binary operators. A node with specializations is made by its generated factory. */
export const OPERATORS: ReadonlyMap<TokenKind, Operator> = new Map([
  [
    "||",
    operator(
      Precedence.Or,
      (a, b) => new OrNode(nodes.createCondition(a), nodes.createCondition(b)),
    ),
  ],
  [
    "&&",
    operator(
      Precedence.And,
      (a, b) => new AndNode(nodes.createCondition(a), nodes.createCondition(b)),
    ),
  ],
  ["==", operator(Precedence.Comparison, nodes.createEqualNode)],
  ["!=", operator(Precedence.Comparison, (a, b) => new NotNode(nodes.createEqualNode(a, b)))],
  ["<", operator(Precedence.Comparison, nodes.createLessNode)],
  ["<=", operator(Precedence.Comparison, nodes.createLessOrEqualNode)],
  [">", operator(Precedence.Comparison, nodes.createGreaterNode)],
  [">=", operator(Precedence.Comparison, nodes.createGreaterOrEqualNode)],
  ["+", operator(Precedence.Sum, nodes.createAddNode)],
  ["-", operator(Precedence.Sum, nodes.createSubtractNode)],
  ["*", operator(Precedence.Product, nodes.createMultiplyNode)],
  ["/", operator(Precedence.Product, nodes.createDivideNode)],
  ["%", operator(Precedence.Product, nodes.createRemainderNode)],
]);
