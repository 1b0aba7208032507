/** What the passes over a loop have learnt about its header. `control/loop-header.ts` tells how. */
import { NEVER, type Type } from "../../graph/types";
import type { BoxLayout, Virtual } from "./values";

/** What the passes so far have seen in one register or field at the back edge. */
export class Widening {
  changes = false;
  type: Type = NEVER;
  layout: BoxLayout | undefined = undefined;
  readonly fields: Widening[] = [];

  field(index: number): Widening {
    const field = (this.fields[index] ??= new Widening());
    field.changes = true;
    return field;
  }
}

type Widenings = Map<number, Widening>;

export class LoopPlan {
  readonly registers: Widenings = new Map();
  /** By allocation site. */
  readonly objects = new Map<string, Widenings>();
  /** The allocation sites of objects that must exist before the loop. */
  readonly escaping = new Set<string>();

  widenings(object: Virtual | undefined): Widenings {
    if (object === undefined) return this.registers;
    if (!this.objects.has(object.site)) this.objects.set(object.site, new Map());
    return this.objects.get(object.site)!;
  }
}
