import {
  Child,
  Children,
  CompilationFinal,
  ExplodeLoop,
  type Frame,
  type FrameLayout,
  type GuestException,
  NeverInline,
  RootNode,
  type SoleValue,
  transferToInterpreter,
} from "perigord/runtime";
import { BREAK, type Expression, NORMAL, Return, type Statement } from "../control/kinds";
import type { StandardLanguage } from "../language/standard-language";
import { errorAt } from "../support/errors";
import type { Local } from "../variables/locals";
import { type Closure, FIRST_ARGUMENT, RECEIVER } from "./closure";

/** The variables of a function or a program. */
export interface Locals<V> {
  readonly layout: FrameLayout;
  /** By slot. */
  readonly locals: readonly Local<V>[];
  /** In the order of a closure's `captures`. */
  readonly captures: readonly Local<V>[];
  readonly closures: SoleValue<Closure<V>>;
}

/** What a function takes. */
export interface Signature<V> {
  readonly receiver: Local<V> | undefined;
  readonly parameters: readonly Local<V>[];
  /** For the last parameters. They run in the function's own frame. */
  readonly defaults: Expression<V>[];
  readonly hasRest: boolean;
}

/** Runs a body, and gives what that returns. */
export class BodyRoot<V> extends RootNode<V> {
  protected readonly nothing: V;

  constructor(
    language: StandardLanguage<V>,
    name: string,
    readonly variables: Locals<V>,
    @Child protected body: Statement<V>,
  ) {
    super(language.context, name, variables.layout);
    this.nothing = language.nothing;
  }

  execute(frame: Frame<V>): V {
    const completion = this.body.execute(frame);
    if (completion === NORMAL) return this.nothing;
    if (completion instanceof Return) return completion.value;
    transferToInterpreter();
    const jump = completion === BREAK ? "break" : "continue";
    throw errorAt(this, `${this.name} has a ${jump} outside any loop`);
  }
}

export class FunctionRoot<V> extends BodyRoot<V> {
  override readonly soleClosure: SoleValue<Closure<V>>;
  @CompilationFinal({ dimensions: 1 }) readonly parameters: readonly Local<V>[];
  private readonly receiver: Local<V> | undefined;
  @Children private readonly defaults: Expression<V>[];
  private readonly hasRest: boolean;
  private readonly checksArity: boolean;

  constructor(
    private readonly language: StandardLanguage<V>,
    name: string,
    variables: Locals<V>,
    signature: Signature<V>,
    body: Statement<V>,
  ) {
    super(language, name, variables, body);
    this.soleClosure = variables.closures;
    this.receiver = signature.receiver;
    this.parameters = signature.parameters;
    this.defaults = signature.defaults;
    this.hasRest = signature.hasRest;
    this.checksArity = language.checksArity;
  }

  /** Code is compiled for one number of arguments, so the tests of that number cost nothing. */
  @ExplodeLoop
  override execute(frame: Frame<V>): V {
    const { args } = frame;
    const { parameters, defaults } = this;
    const count = args.length - FIRST_ARGUMENT;
    const required = parameters.length - defaults.length;
    if (this.checksArity && (count < required || (count > parameters.length && !this.hasRest))) {
      throw this.arityError(count, required);
    }
    if (this.receiver !== undefined) this.receiver.bind(frame, args[RECEIVER]);
    for (let index = 0; index < parameters.length; index++) {
      let value = this.nothing;
      if (index < count) value = args[FIRST_ARGUMENT + index];
      else if (index >= required) value = defaults[index - required].execute(frame);
      parameters[index].bind(frame, value);
    }
    return super.execute(frame);
  }

  @NeverInline
  private arityError(count: number, required: number): GuestException {
    const call = this.context.stack.activations(2)[1]?.location;
    const blamed = call?.getSourceSection() === undefined ? this : call;
    const isRange = this.hasRest || this.defaults.length > 0;
    const expected = count < required ? required : this.parameters.length;
    return this.language.arityError(this.name, expected, count, blamed, isRange);
  }
}
