import {
  type CallTarget,
  GuestException,
  type Inspector,
  Language,
  NeverInline,
  type Node,
  type Source,
  type UnsupportedSpecializationException,
} from "perigord/runtime";
import { ReturnNode } from "../control/jumps";
import type { Expression, Statement } from "../control/kinds";
import { ThrownValue } from "../exceptions/try";
import type { FunctionNode } from "../functions/closure";
import type { MethodTable } from "../methods/method-table";
import { errorAt, withPosition } from "../support/errors";
import { ConstantNode } from "../variables/constant";
import { Globals } from "../variables/globals";
import { StandardInspector } from "./inspector";
import { Scope } from "./scope";

export interface BuiltinOptions<V> {
  /** For the last parameters. */
  readonly defaults?: readonly V[];
  /** Whether it takes further arguments, which a `RestArgumentsNode` gives. */
  readonly hasRest?: boolean;
}

/** A language whose variables and functions are the standard ones. It gets the REPL and the debugger. */
@NeverInline
export abstract class StandardLanguage<V> extends Language<V> {
  readonly globals = new Globals<V>();
  /** The result of a function that returns nothing, and the receiver of a plain call. */
  readonly nothing: V = null as V;
  /** If not, a missing argument is `nothing`, and extra ones are dropped. */
  readonly checksArity: boolean = true;

  /** Parses a program, or what is typed into the REPL or the debugger. */
  abstract parseProgram(source: Source, scope: Scope<V>): Statement<V>[];

  parse(source: Source): CallTarget<V> {
    const scope = new Scope(this);
    return scope.program("main", this.parseProgram(source, scope));
  }

  /** Defines a global function whose body is one node. `create` gets the nodes of its arguments. */
  defineFunction(
    name: string,
    arity: number,
    create: (...args: Expression<V>[]) => Expression<V>,
    options: BuiltinOptions<V> = {},
  ): void {
    const builtin = this.createBuiltin(name, arity, (_, ...args) => create(...args), options);
    this.globals.set(name, builtin);
  }

  /** The same for a method. `create` gets the node of the receiver first, which `arity` leaves out. */
  defineMethod(
    table: MethodTable<V>,
    name: string,
    arity: number,
    create: (receiver: Expression<V>, ...args: Expression<V>[]) => Expression<V>,
    options: BuiltinOptions<V> = {},
  ): void {
    table.define(name, this.createBuiltin(name, arity, create, options));
  }

  /** A value as messages, results and tools show it. An object with no `toString` shows its class. */
  show(value: V): string {
    if (typeof value !== "object" || value === null) return String(value);
    const hasText = value.toString !== undefined && value.toString !== Object.prototype.toString;
    return hasText ? String(value) : `<${value.constructor?.name ?? "Object"}>`;
  }

  /** What a variable gives before it has a value. */
  readUndefined(name: string, location: Node): V {
    throw errorAt(location, `${name} is not defined`);
  }

  /** If the function takes a range of numbers, `expected` is the end of it that `given` lies beyond. */
  arityError(
    name: string,
    expected: number,
    given: number,
    location: Node,
    isRange: boolean = false,
  ): GuestException {
    const bound = !isRange ? "" : given < expected ? "at least " : "at most ";
    const count = `${expected} argument${expected === 1 ? "" : "s"}`;
    return errorAt(location, `${name} takes ${bound}${count}, not ${given}`);
  }

  /** The words for values that an operation does not take. That is a node's text, or a builtin's name. */
  typeProblem(operation: string, values: readonly unknown[]): string {
    const quote = (value: unknown): string =>
      typeof value === "string" ? `"${value}"` : this.show(value as V);
    const operands = values.map((value) =>
      Array.isArray(value) ? `(${value.map(quote).join(", ")})` : quote(value),
    );
    return `'${operation}' does not work on ${operands.join(" and ")}`;
  }

  override typeError(exception: UnsupportedSpecializationException): GuestException {
    const node = exception.getNode();
    const operation = node.getSourceSection()?.text ?? node.getRoot()!.name;
    const error = new GuestException(
      this.typeProblem(operation, exception.getSuppliedValues()),
      node,
    );
    error.guestStack = exception.guestStack; // The calls have ended by now.
    return withPosition(error);
  }

  /** The error for a value that the guest throws. */
  errorOfValue(value: V, location: Node): GuestException {
    return withPosition(new ThrownValue(value, this.show(value), location));
  }

  /** What a handler gets: the value that was thrown, or else the error's message. */
  valueOfError(error: GuestException): V {
    return error instanceof ThrownValue ? error.value : (error.message as V);
  }

  override formatResult(result: V): string | undefined {
    return result === this.nothing ? undefined : this.show(result);
  }

  override createInspector(): Inspector<V> {
    return new StandardInspector(this);
  }

  private createBuiltin(
    name: string,
    arity: number,
    create: (...operands: Expression<V>[]) => Expression<V>,
    { defaults = [], hasRest }: BuiltinOptions<V>,
  ): V {
    const scope = new Scope(this);
    const receiver = "receiver";
    const parameters = Array.from({ length: arity }, (_, index) => `argument ${index + 1}`);
    const parseBody = (): Statement<V>[] => [
      new ReturnNode(create(...[receiver, ...parameters].map((each) => scope.read(each)))),
    ];
    const node: Node = scope.function(name, parameters, parseBody, {
      receiver,
      hasRest,
      defaults: defaults.map((value) => new ConstantNode(value)),
    });
    return (node as FunctionNode<V>).instantiate() as V;
  }
}
