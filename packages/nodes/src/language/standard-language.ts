import {
  type CallTarget,
  GuestException,
  type Inspector,
  Language,
  NeverInline,
  type Node,
  type Source,
} from "perigord/runtime";
import { ReturnNode } from "../control/jumps";
import type { Expression, Statement } from "../control/kinds";
import { ThrownValue } from "../exceptions/try";
import type { FunctionNode } from "../functions/closure";
import { at } from "../support/node-facts";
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
    const scope = new Scope(this);
    const parameters = Array.from({ length: arity }, (_, index) => `argument ${index + 1}`);
    const node: Node = scope.function(name, parameters, () => [
      new ReturnNode(create(...parameters.map((parameter) => scope.read(parameter)))),
    ]);
    this.globals.set(name, (node as FunctionNode<V>).instantiate() as V);
  }

  /** What a variable gives before it has a value. */
  readUndefined(name: string, location: Node): V {
    throw new GuestException(`${at(location)}${name} is not defined`, location);
  }

  arityError(name: string, expected: number, given: number, location: Node): GuestException {
    const count = `${expected} argument${expected === 1 ? "" : "s"}`;
    return new GuestException(`${at(location)}${name} takes ${count}, not ${given}`, location);
  }

  /** The error for a value that the guest throws. */
  errorOfValue(value: V, location: Node): GuestException {
    return new ThrownValue(value, `${at(location)}${String(value)}`, location);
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
}
