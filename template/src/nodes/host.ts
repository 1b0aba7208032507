/** What an application hands to Calc: `$price`, `$order.total` and `$tax(100)`. */
import {
  GuestException,
  type HostFunction,
  type HostObject,
  Interop,
  isInt,
  NeverInline,
  NodeChild,
  normalizeInteger,
  type Primitive,
  Specialization,
} from "perigord";
import { createHostCallNode, createHostMemberNode } from "../generated/factories.gen";
import { Calc } from "../language";
import type { Parser, Rule } from "../parser/parser";
import type { Value } from "../values";
import { Expression } from "./expression";

/** Says how Calc's values correspond to the host's. Perigord does the rest. */
export class CalcInterop extends Interop<Value> {
  constructor(private readonly calc: Calc) {
    super();
  }

  override fromPrimitive(value: Primitive): Value {
    if (typeof value === "string" || isInt(value)) return value;
    // Calc has no value for nothing, which is what many functions return.
    if (value === undefined) return "";
    return typeof value === "bigint" ? normalizeInteger(value) : this.refuse(`${value}`);
  }

  override fromHostObject(host: HostObject<Value>): Value {
    return host;
  }

  override fromHostFunction(host: HostFunction<Value>): Value {
    return host;
  }

  override getGlobal(name: string): Value | undefined {
    return this.calc.imports.get(name);
  }

  override setGlobal(name: string, value: Value): void {
    this.calc.imports.set(name, value);
  }

  override error(message: string, location: Expression): GuestException {
    return new GuestException(`${location.getSourceSection()}: ${message}`, location);
  }
}

export class ImportNode extends Expression {
  constructor(readonly name: string) {
    super();
  }

  execute(): Value {
    return Calc.of(this).imports.get(this.name) ?? missing(this, this.name);
  }
}

@NodeChild("receiver")
export abstract class HostMemberNode extends Expression {
  constructor(readonly key: string | number) {
    super();
  }

  @Specialization
  read(receiver: HostObject<Value>): Value {
    return receiver.read(this.key, this) ?? missing(this, this.key);
  }
}

@NodeChild("callee")
@NodeChild<Expression[]>("args", { asArray: true })
export abstract class HostCallNode extends Expression {
  @Specialization
  @NeverInline
  call(callee: HostFunction<Value>, args: Value[]): Value {
    return callee.call(args, this);
  }
}

/** @NeverInline */
export function missing(node: Expression, name: string | number): never {
  throw new GuestException(`${node.getSourceSection()}: the host has given no ${name}`, node);
}

/** `$name`, and then any number of `.member`, `.0` and `(a, b)` */
function hostValue(parser: Parser): Expression {
  const { text, section } = parser.expect("a name");
  let node: Expression = new ImportNode(text).setSourceSection(section);
  for (let token; (token = parser.accept(".") ?? parser.accept("("));) {
    if (token.text === "(") {
      const args = parser.list(")", () => parser.expression());
      node = createHostCallNode(node, args);
    } else {
      const index = parser.accept("a number");
      node = createHostMemberNode(index ? Number(index.text) : parser.expect("a name").text, node);
    }
    node.setSourceSection(token.section);
  }
  return node;
}

export const HOST: Rule[] = [{ token: "$", prefix: hostValue }];
