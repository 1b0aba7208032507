import type { Kernel, KernelBlock } from "../kernel/kernel";
import { FAIL } from "./assembler";

export interface Layout {
  /** The blocks to emit, in order. */
  readonly blocks: KernelBlock[];
  /** Where a jump to each block of the kernel goes. */
  readonly labels: Map<number, string>;
}

/** Leaves out the blocks that only pass control on, as decided branches and exits do. */
export function layOut({ blocks }: Kernel): Layout {
  const labels = new Map<number, string>();
  const kept: KernelBlock[] = [];
  for (const block of blocks.toReversed()) {
    const { id, body, end } = block;
    const isEmpty = body.length === 0 && block !== blocks[0];
    if (isEmpty && end.kind === "fail") {
      labels.set(id, FAIL);
    } else if (isEmpty && end.kind === "jump" && !end.isBackEdge && end.moves.length === 0) {
      labels.set(id, labels.get(end.target)!);
    } else {
      labels.set(id, `B${id}`);
      kept.push(block);
    }
  }
  return { blocks: kept.reverse(), labels };
}
