/** Ways of writing nodes that come naturally, and that the compiler must see through. */
import {
  CompilationFinal,
  ExplodeLoop,
  type Frame,
  transferToInterpreterAndInvalidate,
} from "perigord";
import { Compound, type Expression } from "./nodes";

export interface Figure {
  area(): number;
}

export class Square implements Figure {
  constructor(readonly side: number) {}

  area(): number {
    return this.side * this.side;
  }
}

export class Cube extends Square {
  override area(): number {
    return 6 * super.area();
  }
}

/** Caches the exact class of its operand. */
export class Area extends Compound {
  @CompilationFinal private type: unknown = undefined;

  execute(frame: Frame): number {
    const figure = this.parts[0].execute(frame) as Figure;
    if (figure.constructor === this.type) return figure.area();
    transferToInterpreterAndInvalidate();
    this.type = figure.constructor;
    return figure.area();
  }
}

export class Scaled extends Compound {
  private readonly scale = (x: number): number => x * this.parts.length;

  execute(frame: Frame): number {
    const { scale } = this;
    return scale(this.number(frame, 0));
  }
}

export class Binary extends Compound {
  constructor(
    private readonly apply: (a: number, b: number) => number,
    ...parts: Expression[]
  ) {
    super(...parts);
  }

  execute(frame: Frame): number {
    return this.apply(this.number(frame, 0), this.number(frame, 1));
  }
}

export function maximum(left: Expression, right: Expression): Binary {
  return new Binary((a, b) => Math.max(a, b), left, right);
}

export function weighted(weight: number, left: Expression, right: Expression): Binary {
  return new Binary((a, b) => a + weight * b, left, right);
}

/** Sets as many locals as its operand says. */
export class Clear extends Compound {
  @ExplodeLoop
  execute(frame: Frame): unknown {
    const count = this.number(frame, 0);
    for (let slot = 0; slot < count; slot++) frame.set(slot, 0);
    return frame.get(0);
  }
}
