/** Nodes that keep frames. Loading them changes how the toy's running loops are compiled. */
import type { Frame } from "perigord";
import { Compound, Expression } from "./nodes";

export class Environment {
  constructor(readonly frame: Frame) {}
}

export class Capture extends Expression {
  execute(frame: Frame): Environment {
    return new Environment(frame);
  }
}

/** `Bump(environment, slot)` adds one to a local of another activation. */
export class Bump extends Compound {
  execute(frame: Frame): unknown {
    const outer = (this.parts[0].execute(frame) as Environment).frame;
    const slot = this.number(frame, 1);
    outer.set(slot, (outer.get(slot) as number) + 1);
    return undefined;
  }
}

/** Whether an environment is that of the running activation. */
export class IsHome extends Compound {
  execute(frame: Frame): boolean {
    return (this.parts[0].execute(frame) as Environment).frame === frame;
  }
}
