import { asInt, normalizeInteger } from "perigord";
import { CallNode, ConstantNode } from "perigord/nodes";
import * as nodes from "../generated/factories.gen";
import type { Expression } from "../nodes/expression";
import { binary, type Parser, type Rule } from "./parser";

/** `$name`, and then any number of `.member`, `.0` and `(a, b)` */
function hostValue(parser: Parser): Expression {
  const { text, section } = parser.expect("a name");
  let node: Expression = parser.scope.read(text).setSourceSection(section);
  for (let token; (token = parser.accept(".") ?? parser.accept("("));) {
    if (token.text === "(") {
      node = new CallNode(node, parser.arguments());
    } else {
      const index = parser.accept("a number");
      const key = index ? Number(index.text) : parser.expect("a name").text;
      node = nodes.createHostMemberNode(key, node);
    }
    node.setSourceSection(token.section);
  }
  return node;
}

function negation(parser: Parser): Expression {
  return nodes.createSubtractNode(new ConstantNode(asInt(0)), parser.expression(30));
}

function group(parser: Parser): Expression {
  const inner = parser.expression();
  parser.expect(")");
  return inner;
}

/** A function, so that node files can import the language that imports this one. */
export function grammar(): Rule[] {
  return [
    {
      token: "a number",
      prefix: (_, { text }) => new ConstantNode(normalizeInteger(BigInt(text))),
    },
    { token: "a string", prefix: (_, { text }) => new ConstantNode(text.slice(1, -1)) },
    { token: "(", prefix: group },
    { token: "-", prefix: negation },
    { token: "$", prefix: hostValue },
    { token: "print", prefix: (parser) => nodes.createPrintNode(parser.expression()) },
    binary("+", 10, nodes.createAddNode),
    binary("-", 10, nodes.createSubtractNode),
    binary("*", 20, nodes.createMultiplyNode),
    binary("/", 20, nodes.createDivideNode),
  ];
}
