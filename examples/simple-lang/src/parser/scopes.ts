import { FrameLayout } from "perigord";

export interface Local {
  readonly slot: number;
  /** Declared to the right of `&&` or `||`, so it can be read without having been written. */
  readonly isOptional: boolean;
}

/** The locals of the function that is being parsed. A name resolves in text order. */
export class Scopes {
  readonly layout = new FrameLayout();
  /** No local shadows another, so one map serves all open blocks. */
  private readonly visible = new Map<string, Local>();
  /** The names that each open block declares. */
  private readonly blocks: string[][] = [];

  enterBlock(): void {
    this.blocks.push([]);
  }

  /** Returns the slots that the block always writes before it reads them. */
  leaveBlock(): number[] {
    const temporaries: number[] = [];
    for (const name of this.blocks.pop()!) {
      const { slot, isOptional } = this.visible.get(name)!;
      if (!isOptional) temporaries.push(slot);
      this.visible.delete(name);
    }
    return temporaries;
  }

  find(name: string): Local | undefined {
    return this.visible.get(name);
  }

  /** The slot that an assignment writes. It declares the name unless an open block has it. */
  assign(name: string, isOptional: boolean): number {
    let local = this.visible.get(name);
    if (local === undefined) {
      local = { slot: this.layout.addSlot(name), isOptional };
      this.visible.set(name, local);
      this.blocks.at(-1)!.push(name);
    }
    return local.slot;
  }
}
