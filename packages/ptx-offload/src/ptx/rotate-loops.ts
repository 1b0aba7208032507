import type { ProgramBlock } from "../program/program";

const MAX_COPIED_STEPS = 8;

/**
 * Repeats a loop's test at its end, in place of the jump back to it. The driver unrolls only loops
 * of that form, and only out of them does it hoist loads.
 */
export function rotateLoops(blocks: readonly ProgramBlock[]): ProgramBlock[] {
  const byId = new Map(blocks.map((block) => [block.id, block]));
  return blocks.map((block) => {
    const header = block.end.kind === "repeat" && !block.end.polls && byId.get(block.end.target);
    if (!header || header.end.kind !== "branch" || header.steps.length > MAX_COPIED_STEPS)
      return block;
    return { ...block, steps: [...block.steps, ...header.steps], end: header.end };
  });
}
