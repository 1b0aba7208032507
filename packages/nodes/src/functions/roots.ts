import {
  Child,
  CompilationFinal,
  ExplodeLoop,
  type Frame,
  type FrameLayout,
  NeverInline,
  RootNode,
  type SoleValue,
  transferToInterpreter,
} from "perigord/runtime";
import { NORMAL, type Return, type Statement } from "../control/kinds";
import type { StandardLanguage } from "../language/standard-language";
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
    return completion === NORMAL ? this.nothing : (completion as Return<V>).value;
  }
}

export class FunctionRoot<V> extends BodyRoot<V> {
  override readonly closures: SoleValue<Closure<V>>;
  @CompilationFinal({ dimensions: 1 }) readonly parameters: readonly Local<V>[];
  private readonly checksArity: boolean;

  constructor(
    private readonly language: StandardLanguage<V>,
    name: string,
    variables: Locals<V>,
    readonly receiver: Local<V> | undefined,
    parameters: readonly Local<V>[],
    body: Statement<V>,
  ) {
    super(language, name, variables, body);
    this.closures = variables.closures;
    this.parameters = parameters;
    this.checksArity = language.checksArity;
  }

  /** Code is compiled for one number of arguments, so the tests of that number cost nothing. */
  @ExplodeLoop
  override execute(frame: Frame<V>): V {
    const { args } = frame;
    const { parameters } = this;
    const count = args.length - FIRST_ARGUMENT;
    if (this.checksArity && count !== parameters.length) {
      transferToInterpreter();
      this.refuse(count);
    }
    if (this.receiver !== undefined) this.receiver.bind(frame, args[RECEIVER]);
    for (let index = 0; index < parameters.length; index++) {
      parameters[index].bind(frame, index < count ? args[FIRST_ARGUMENT + index] : this.nothing);
    }
    return super.execute(frame);
  }

  @NeverInline
  private refuse(count: number): never {
    const call = this.context.stack.activations(2)[1]?.location;
    const blamed = call?.getSourceSection() === undefined ? this : call;
    throw this.language.arityError(this.name, this.parameters.length, count, blamed);
  }
}
