/** Nodes that are written in ways that the other languages' nodes are not. */
import {
  Child,
  type Frame,
  Leaf,
  LoopBody,
  LoopNode,
  NeverInline,
  REPEAT,
  ValueType,
} from "perigord";
import { Compound, Expression, Link } from "./nodes";

export class Truthy extends Compound {
  execute(frame: Frame): boolean {
    return !!this.parts[0].execute(frame);
  }
}

/** `Lend(host, part)` gives a counter to a function of the test, runs the part, and counts itself. */
export class Lend extends Compound {
  execute(frame: Frame): number {
    let count = 0;
    const next = (): number => ++count;
    (this.parts[0].execute(frame) as (counter: () => number) => void)(next);
    this.parts[1].execute(frame);
    return next();
  }
}

@ValueType
export class Tagged {
  constructor(
    readonly content: unknown,
    readonly tag: number,
  ) {}
}

/** Two paths put one new object in different boxes, with or without a further box around it. */
export class Tag extends Compound {
  execute(frame: Frame): Tagged {
    const link = new Link();
    const content = this.parts[1].execute(frame) ? new Tagged(link, 0) : link;
    const tagged = this.parts[0].execute(frame) ? new Tagged(content, 1) : new Tagged(content, 2);
    return tagged;
  }
}

/** Throws for a fraction. */
export class Whole extends Compound {
  execute(frame: Frame): bigint {
    return BigInt(this.number(frame, 0));
  }
}

/** Throws for a negative exponent. */
export class PowerOfTwo extends Compound {
  execute(frame: Frame): bigint {
    return 2n ** (this.parts[0].execute(frame) as bigint);
  }
}

/** Throws if the result is too long for the host. */
export class Join extends Compound {
  execute(frame: Frame): string {
    const text = this.parts[0].execute(frame) as string;
    return text + text;
  }
}

/** The same, in a leaf. */
export class LeafJoin extends Compound {
  execute(frame: Frame): number {
    return this.join(this.parts[0].execute(frame) as string);
  }

  @Leaf
  join(text: string): number {
    return (text + text).length;
  }
}

/** The same, behind a residual call. */
export class Repeat extends Compound {
  execute(frame: Frame): unknown {
    return this.repeat(this.parts[0].execute(frame) as string);
  }

  @NeverInline
  repeat(text: string): unknown {
    return text.repeat(2);
  }
}

export class Square extends Compound {
  execute(frame: Frame): bigint {
    const value = this.parts[0].execute(frame) as bigint;
    return value * value;
  }
}

export class ReadNext extends Compound {
  execute(frame: Frame): unknown {
    return (this.parts[0].execute(frame) as Link).next;
  }
}

export class WriteNext extends Compound {
  execute(frame: Frame): void {
    (this.parts[0].execute(frame) as Link).next = 1;
  }
}

export class FirstCode extends Compound {
  execute(frame: Frame): number {
    return (this.parts[0].execute(frame) as string).charCodeAt(0);
  }
}

export class Resize extends Compound {
  private readonly list: unknown[] = [];

  execute(frame: Frame): void {
    this.list.length = this.number(frame, 0);
  }
}

/** `Rescue(body, handler)` catches even the host's errors. */
export class Rescue extends Compound {
  execute(frame: Frame): unknown {
    try {
      return this.parts[0].execute(frame);
    } catch {
      return this.parts[1].execute(frame);
    }
  }
}

export class Turn extends LoopBody<unknown, never> {
  @Child readonly part: Expression;

  constructor(part: Expression) {
    super();
    this.part = part;
  }

  executeIteration(frame: Frame): typeof REPEAT {
    this.part.execute(frame);
    return REPEAT;
  }
}

/** Unlike `While`, it has no handler of its own. */
export class Forever extends Expression {
  @Child readonly loop: LoopNode<unknown, never>;

  constructor(part: Expression) {
    super();
    this.loop = new LoopNode(new Turn(part));
  }

  execute(frame: Frame): never {
    return this.loop.execute(frame);
  }
}
