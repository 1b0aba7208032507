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
import { Globals } from "../variables/globals";
import { StandardInspector } from "./inspector";
import { Scope } from "./scope";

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
  ): void {
    const builtin = this.createBuiltin(name, arity, (_, ...args) => create(...args));
    this.globals.set(name, builtin);
  }

  /** The same for a method. `create` gets the node of the receiver first, which `arity` leaves out. */
  defineMethod(
    table: MethodTable<V>,
    name: string,
    arity: number,
    create: (receiver: Expression<V>, ...args: Expression<V>[]) => Expression<V>,
  ): void {
    table.define(name, this.createBuiltin(name, arity, create));
  }

  /** What a variable gives before it has a value. */
  readUndefined(name: string, location: Node): V {
    throw errorAt(location, `${name} is not defined`);
  }

  arityError(name: string, expected: number, given: number, location: Node): GuestException {
    const count = `${expected} argument${expected === 1 ? "" : "s"}`;
    return errorAt(location, `${name} takes ${count}, not ${given}`);
  }

  /** The words for values that an operation does not take. That is a node's text, or a builtin's name. */
  typeProblem(operation: string, values: readonly unknown[]): string {
    return `'${operation}' does not work on ${values.map(describe).join(" and ")}`;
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
    return withPosition(new ThrownValue(value, String(value), location));
  }

  /** What a handler gets: the value that was thrown, or else the error's message. */
  valueOfError(error: GuestException): V {
    return error instanceof ThrownValue ? error.value : (error.message as V);
  }

  override formatResult(result: V): string | undefined {
    return result === this.nothing ? undefined : String(result);
  }

  override createInspector(): Inspector<V> {
    return new StandardInspector(this);
  }

  private createBuiltin(
    name: string,
    arity: number,
    create: (...operands: Expression<V>[]) => Expression<V>,
  ): V {
    const scope = new Scope(this);
    const receiver = "receiver";
    const parameters = Array.from({ length: arity }, (_, index) => `argument ${index + 1}`);
    const parseBody = (): Statement<V>[] => [
      new ReturnNode(create(...[receiver, ...parameters].map((each) => scope.read(each)))),
    ];
    const node: Node = scope.function(name, parameters, parseBody, { receiver });
    return (node as FunctionNode<V>).instantiate() as V;
  }
}

function describe(value: unknown): string {
  if (Array.isArray(value)) return `(${value.map(describe).join(", ")})`;
  return typeof value === "string" ? `"${value}"` : String(value);
}
