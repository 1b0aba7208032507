/** A language in the other style than SimpleLanguage's: hand-written nodes, exceptions for control. */
import {
  type Assumption,
  BranchProfile,
  Child,
  Children,
  CompilationFinal,
  ConditionProfile,
  type Context,
  ControlFlowException,
  DirectCallNode,
  ExplodeLoop,
  type Frame,
  type FrameLayout,
  GuestException,
  IndirectCallNode,
  LoopBody,
  LoopNode,
  NeverInline,
  Node,
  REPEAT,
  RootNode,
  transferToInterpreterAndInvalidate,
  ValueProfile,
} from "perigord";

export abstract class Expression extends Node {
  abstract execute(frame: Frame): unknown;
}

export abstract class Compound extends Expression {
  @Children readonly parts: Expression[];

  constructor(...parts: Expression[]) {
    super();
    this.parts = parts;
  }

  number(frame: Frame, index: number): number {
    const value = this.parts[index].execute(frame);
    if (typeof value !== "number") throw new GuestException("not a number", this);
    return value;
  }
}

export class Literal extends Expression {
  constructor(readonly value: unknown) {
    super();
  }

  execute(): unknown {
    return this.value;
  }
}

export class Argument extends Literal {
  override execute(frame?: Frame): unknown {
    return frame!.args[this.value as number];
  }
}

export class Get extends Literal {
  override execute(frame?: Frame): unknown {
    return frame!.get(this.value as number);
  }
}

export class Assign extends Compound {
  execute(frame: Frame): unknown {
    frame.set(this.number(frame, 0), this.parts[1].execute(frame));
    return undefined;
  }
}

export class Add extends Compound {
  execute(frame: Frame): number {
    return this.number(frame, 0) + this.number(frame, 1);
  }
}

export class Less extends Compound {
  execute(frame: Frame): boolean {
    return this.number(frame, 0) < this.number(frame, 1);
  }
}

export class Sequence extends Compound {
  execute(frame: Frame): unknown {
    let last: unknown;
    for (const part of this.parts) last = part.execute(frame);
    return last;
  }
}

export class If extends Compound {
  private readonly outcomes = new ConditionProfile();

  execute(frame: Frame): unknown {
    const isTrue = this.outcomes.profile(this.parts[0].execute(frame) === true);
    return isTrue ? this.parts[1].execute(frame) : this.parts[2]?.execute(frame);
  }
}

export class Returned extends ControlFlowException {
  constructor(readonly value: unknown) {
    super();
  }
}

export class Broke extends ControlFlowException {}

export class Return extends Compound {
  execute(frame: Frame): never {
    throw new Returned(this.parts[0].execute(frame));
  }
}

export class Break extends Expression {
  execute(): never {
    throw new Broke();
  }
}

export class Iteration extends LoopBody<unknown, undefined> {
  @Children readonly parts: Expression[];

  constructor(parts: Expression[]) {
    super();
    this.parts = parts;
  }

  executeIteration(frame: Frame): undefined | typeof REPEAT {
    if (this.parts[0].execute(frame) !== true) return undefined;
    try {
      this.parts[1].execute(frame);
      return REPEAT;
    } catch (error) {
      if (error instanceof Broke) return undefined;
      throw error;
    }
  }
}

export class While extends Expression {
  @Child readonly loop: LoopNode<unknown, undefined>;

  constructor(...parts: Expression[]) {
    super();
    this.loop = new LoopNode(new Iteration(parts));
  }

  execute(frame: Frame): unknown {
    return this.loop.execute(frame);
  }
}

export class Fail extends Compound {
  execute(frame: Frame): never {
    return this.fail(this.parts[0].execute(frame));
  }

  @NeverInline
  fail(message: unknown): never {
    throw new GuestException(String(message), this);
  }
}

/** `Try(body, handler, cleanUp)` */
export class Try extends Compound {
  execute(frame: Frame): unknown {
    try {
      return this.parts[0].execute(frame);
    } catch (error) {
      if (!(error instanceof GuestException)) throw error;
      return this.parts[1].execute(frame);
    } finally {
      this.parts[2]?.execute(frame);
    }
  }
}

export class Func extends RootNode {
  @Child body: Expression;

  constructor(context: Context, name: string, layout: FrameLayout, body: Expression) {
    super(context, name, layout);
    this.body = body;
  }

  execute(frame: Frame): unknown {
    try {
      return this.body.execute(frame);
    } catch (error) {
      if (error instanceof Returned) return error.value;
      throw error;
    }
  }
}

/** `Call(function, ...arguments)`. It links to its first callee, and goes indirect after a second. */
export class Call extends Compound {
  @Child direct: DirectCallNode<unknown> | undefined = undefined;
  @Child readonly indirect = new IndirectCallNode<unknown>();
  private readonly hasOthers = new BranchProfile();

  execute(frame: Frame): unknown {
    const [callee, ...args] = this.parts.map((part) => part.execute(frame));
    const func = (callee as { func: Func }).func;
    if (this.direct === undefined) {
      transferToInterpreterAndInvalidate();
      this.direct = this.insert(new DirectCallNode(func.getCallTarget()));
    }
    if (func === this.direct.target.root) return this.direct.call(args);
    this.hasOthers.enter();
    return this.indirect.call(func.getCallTarget(), args);
  }
}

/** Calls a function of the test, which has no IR. */
export class Host extends Compound {
  execute(frame: Frame): unknown {
    const callback = this.parts[0].execute(frame) as (argument: unknown, node: Node) => unknown;
    return callback(this.parts[1]?.execute(frame), this);
  }
}

export class Holds extends Expression {
  constructor(readonly assumption: Assumption) {
    super();
  }

  execute(): boolean {
    return this.assumption.isValid();
  }
}

export class Profiled extends Compound {
  private readonly values = new ValueProfile<unknown>();

  execute(frame: Frame): unknown {
    return this.values.profile(this.parts[0].execute(frame));
  }
}

export class Restless extends Expression {
  @CompilationFinal runs = 0;

  execute(): number {
    transferToInterpreterAndInvalidate();
    return ++this.runs;
  }
}

export function triangle(n: number): number {
  return n <= 0 ? 0 : n + triangle(n - 1);
}

export class Triangle extends Compound {
  execute(frame: Frame): number {
    return triangle(this.number(frame, 0));
  }
}

export class Exploding extends Compound {
  @ExplodeLoop
  execute(frame: Frame): number {
    const bound = this.number(frame, 0);
    let sum = 0;
    for (let i = 0; i < bound; i++) sum += i; // The loop with a run-time bound.
    return sum;
  }
}

/** `Pick(index, ...choices)`. The child that runs is no constant, so its `execute` stays a call. */
export class Pick extends Compound {
  execute(frame: Frame): unknown {
    return this.parts[1 + this.number(frame, 0)].execute(frame);
  }
}

export class Link {
  next: unknown = undefined;
}

/** Makes a ring of two objects, runs its part, and tells whether the ring is whole. */
export class Ring extends Compound {
  execute(frame: Frame): boolean {
    const first = new Link();
    const all = [first, new Link()];
    all[1].next = all;
    first.next = all[1];
    this.parts[0].execute(frame);
    return ((first.next as Link).next as Link[])[0] === first;
  }
}
