/**
 * Turns drafts into a function's code: it threads jumps, drops what cannot run and jumps to the
 * next instruction, and lets values whose lifetimes do not overlap share a register.
 */
import { type IrInstruction, NO_REGISTER, NO_TARGET } from "perigord/ir";
import type { Draft, Label } from "./builder";

export interface Assembly {
  readonly code: readonly IrInstruction[];
  readonly registerCount: number;
}

/** `pinned` are the registers that become 0, 1, 2, ...: `this`, parameters and captured values. */
export function assemble(drafts: readonly Draft[], pinned: readonly number[]): Assembly {
  threadJumps(drafts);
  const isKept = findNeeded(drafts);
  let keptCount = 0;
  const positions = [...isKept, false].map((keep) => (keep ? keptCount++ : keptCount));
  const position = (label: Label | undefined): number =>
    label === undefined ? NO_TARGET : positions[label.position];

  const code = drafts
    .filter((_, index) => isKept[index])
    .map((draft): IrInstruction => ({
      opcode: draft.opcode,
      result: draft.result,
      operands: draft.operands,
      operator: draft.operator,
      type: draft.type,
      target: position(draft.target),
      otherwise: position(draft.otherwise),
      unroll: draft.unroll ?? false,
      handler: position(draft.handler),
      line: draft.line,
    }));
  return packRegisters(code, pinned);
}

/** Follows only forward jumps, so that a back edge stays a `jump` inside its own loop. */
function threadJumps(drafts: readonly Draft[]): void {
  const follow = (label: Label): Label => {
    const { opcode, target } = drafts[label.position];
    return opcode === "jump" && target!.position > label.position ? target! : label;
  };
  for (const draft of drafts.toReversed()) {
    if (draft.opcode === "loop") continue;
    draft.target &&= follow(draft.target);
    draft.otherwise &&= follow(draft.otherwise);
  }
}

function findNeeded(drafts: readonly Draft[]): boolean[] {
  const isKept = drafts.map((_, index) => index === 0);
  let lastLoopEnd = -1;
  drafts.forEach(({ opcode, target, otherwise, handler }, index) => {
    if (!isKept[index]) return;
    if (opcode === "loop") lastLoopEnd = Math.max(lastLoopEnd, target!.position);
    else for (const label of [target, otherwise, handler]) if (label) isKept[label.position] = true;
    if (!["jump", "branch", "return", "throw"].includes(opcode)) isKept[index + 1] = true;
  });
  // Even a loop that is left only by `return` has an instruction for its `target` to name.
  if (isKept.lastIndexOf(true) < lastLoopEnd) isKept[drafts.length - 1] = true;

  let nextKept = drafts.length;
  for (let index = drafts.length - 1; index >= 0; index--) {
    const { opcode, target } = drafts[index];
    if (opcode === "jump" && index < target!.position && target!.position <= nextKept) {
      isKept[index] = false;
    }
    if (isKept[index]) nextKept = index;
  }
  return isKept;
}

/** A value lives from its first mention to its last, or to the end of a loop that it came into. */
function findLastUses(code: readonly IrInstruction[]): Map<number, number> {
  const firstUses = new Map<number, number>();
  const lastUses = new Map<number, number>();
  const loops: number[] = [];
  code.forEach(({ opcode, operands, result }, position) => {
    while (loops.length > 0 && code[loops.at(-1)!].target <= position) loops.pop();
    if (opcode === "loop") loops.push(position);
    for (const register of [...operands, result]) {
      if (register < 0) continue;
      if (!firstUses.has(register)) firstUses.set(register, position);
      const loop = loops.find((header) => header > firstUses.get(register)!);
      lastUses.set(register, loop === undefined ? position : code[loop].target);
    }
  });
  return lastUses;
}

function packRegisters(code: readonly IrInstruction[], pinned: readonly number[]): Assembly {
  const assigned = new Map(pinned.map((register, index) => [register, index]));
  const lastUses = findLastUses(code);
  /** Per register, the position from which it may be written again. */
  const freeAt = pinned.map(() => Infinity);
  const pack = (register: number, position: number): number => {
    let packed = assigned.get(register);
    if (packed === undefined) {
      packed = freeAt.findIndex((free) => free <= position);
      if (packed < 0) packed = freeAt.length;
      freeAt[packed] = lastUses.get(register)!;
      assigned.set(register, packed);
    }
    return packed;
  };
  const packedCode = code.map((instruction, position) => ({
    ...instruction,
    operands: instruction.operands.map((each) => (each < 0 ? each : pack(each, position))),
    result: instruction.result === NO_REGISTER ? NO_REGISTER : pack(instruction.result, position),
  }));
  return { code: packedCode, registerCount: freeAt.length };
}
