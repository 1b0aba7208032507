/**
 * Recognizes a variable that only gathers values, so that threads can each gather a part:
 *
 *     s = s + x[i]        m = max(m, x[i])        if (x[i] < m) { m = x[i]; }
 *
 * Its chain is all that is computed from it. Nothing else may depend on the chain, since a thread
 * sees only its own part. Whether a sum's terms are integers is found out as the kernel runs.
 *
 * A search may set companions beside its minimum or maximum, as `if (v < m) { m = v; k = i; }` does.
 */
import {
  type Block,
  type GuestOrigin,
  type Instruction,
  mayWrite,
  type Operand,
  successors,
  type Variable,
} from "perigord/compiler";
import type { CountedBody } from "./loop-body";
import { Refusal } from "./offloader";

export interface Reduction {
  readonly kind: "sum" | "min" | "max";
  readonly chain: ReadonlySet<Operand>;
  /** Blocks that end by handing the chain a value, which must be the one that was compared. */
  readonly picks: readonly Pick[];
  /** For a sum: whether the program tests it for overflow, and so needs its value at each step. */
  readonly isChecked: boolean;
}

/** A variable that is set only where a search takes a value, and is read only after the loop. */
export interface Companion {
  readonly kind: "companion";
  /** The variable, and the merges that it passes. */
  readonly carriers: ReadonlySet<Operand>;
  readonly pick: Pick;
  readonly value: Operand;
}

export interface Pick {
  readonly block: Block;
  readonly value: Operand;
  readonly compared: Operand;
  readonly takesSmaller: boolean;
  /** Whether a value that equals the best so far takes its place. */
  readonly takesEqual: boolean;
  /** The other parameters of the merge that depend on whether the value was taken. */
  readonly others: readonly { readonly phi: Variable; readonly value: Operand }[];
}

export function carries(origin: GuestOrigin | undefined): Refusal {
  return new Refusal("a variable carries a value to the next iteration", origin);
}

const IS_LESS: Record<string, boolean> = { "<": true, "<=": true, ">": false, ">=": false };

/** `used` is all that matters to the iteration. Throws a `Refusal` if this is no reduction. */
export function findReduction(
  body: CountedBody,
  parameter: Variable,
  next: Operand,
  used: ReadonlySet<Variable>,
): Reduction {
  const instructions = [...body.blocks]
    .flatMap((block) => block.instructions)
    .filter(({ result }) => used.has(result));
  const chain = findChain(body, parameter, instructions, used);
  const kinds = new Set<Reduction["kind"]>();
  const picks: Pick[] = [];
  const users = instructions.filter(({ inputs }) => inputs.some((input) => chain.has(input)));

  for (const user of users) {
    const { operation, inputs, result } = user;
    if (operation === "test") continue;
    if (inputs.filter((input) => chain.has(input)).length > 1) throw carries(result.origin);
    const kind = isIntegerTest(user) ? "sum" : gathers(user, chain);
    if (kind === undefined) picks.push(readPick(body, user, chain, instructions, used));
    kinds.add(kind ?? (picks.at(-1)!.takesSmaller ? "min" : "max"));
  }
  const isClosed = staysIn(body, chain, parameter, used, (block, input) =>
    picks.some((pick) => pick.block === block && pick.value === input),
  );
  if (!isClosed || kinds.size !== 1 || !chain.has(next))
    throw carries(users.at(-1)?.result.origin ?? body.originOf(next));
  return { kind: [...kinds][0], chain, picks, isChecked: users.some(isIntegerTest) };
}

/** Gives nothing unless the parameter is set by this pick, at this merge, and nowhere else. */
export function findCompanion(
  body: CountedBody,
  parameter: Variable,
  pick: Pick,
  { phi, value }: Pick["others"][number],
  used: ReadonlySet<Variable>,
): Companion | undefined {
  const carriers = findChain(body, parameter, [], used);
  const isRead = [...body.blocks].some(({ instructions }) =>
    instructions.some(
      ({ result, inputs }) => used.has(result) && inputs.some((input) => carriers.has(input)),
    ),
  );
  if (isRead || !carriers.has(phi) || carriers.has(value)) return undefined;
  const isClosed = staysIn(body, carriers, parameter, used, (block) => block === pick.block);
  return isClosed ? { kind: "companion", carriers, pick, value } : undefined;
}

/** Whether no block hands the chain's values to anything else, nor the chain other values. */
function staysIn(
  { blocks, latch }: CountedBody,
  chain: ReadonlySet<Operand>,
  parameter: Variable,
  used: ReadonlySet<Variable>,
  mayEnter: (block: Block, input: Operand) => boolean,
): boolean {
  return [...blocks].every((block) => {
    const { terminator } = block;
    return terminator.inputs.every((input, index) => {
      const target = terminator.kind === "jump" ? terminator.target.parameters[index] : undefined;
      if (target !== undefined && block !== latch && !used.has(target)) return true;
      const belongs = block === latch ? target === parameter : chain.has(target!);
      return belongs ? chain.has(input) || mayEnter(block, input) : !chain.has(input);
    });
  });
}

function findChain(
  { blocks, latch }: CountedBody,
  parameter: Variable,
  instructions: readonly Instruction[],
  used: ReadonlySet<Variable>,
): Set<Operand> {
  const chain = new Set<Operand>([parameter]);
  for (let size = 0; size < chain.size;) {
    size = chain.size;
    for (const step of instructions) if (gathers(step, chain)) chain.add(step.result);
    for (const block of blocks) {
      const { terminator } = block;
      if (terminator.kind !== "jump" || block === latch) continue;
      terminator.target.parameters.forEach((phi, index) => {
        if (used.has(phi) && chain.has(terminator.inputs[index])) chain.add(phi);
      });
    }
  }
  return chain;
}

function gathers(step: Instruction, chain: ReadonlySet<Operand>): Reduction["kind"] | undefined {
  const { operator, inputs } = step;
  if (!inputs.some((input) => chain.has(input))) return undefined;
  if (operator === "+" || (operator === "-" && chain.has(inputs[0]))) return "sum";
  return calls(step, Math.min) ? "min" : calls(step, Math.max) ? "max" : undefined;
}

function isIntegerTest(step: Instruction): boolean {
  return calls(step, Number.isSafeInteger);
}

function calls({ operation, inputs: [callee] }: Instruction, fn: unknown): boolean {
  return operation === "builtin" && callee.tag === "constant" && callee.value === fn;
}

/** Reads a comparison with the chain as the start of `if (value < chain) chain = value`. */
function readPick(
  body: CountedBody,
  { operator, inputs, result }: Instruction,
  chain: ReadonlySet<Operand>,
  instructions: readonly Instruction[],
  used: ReadonlySet<Variable>,
): Pick {
  const refusal = carries(result.origin);
  const isLess = IS_LESS[operator!];
  const decision = isLess === undefined ? undefined : findDecision(body, result, instructions);
  if (decision === undefined) throw refusal;

  const side = chain.has(inputs[0]) ? 0 : 1;
  const takesIfTrue = isBare(decision.ifFalse, inputs[side]);
  const [keeping, taking] = takesIfTrue
    ? [decision.ifFalse, decision.ifTrue]
    : [decision.ifTrue, decision.ifFalse];
  const kept = keeping.terminator;
  if (!isBare(keeping, inputs[side]) || kept.kind !== "jump") throw refusal;

  // The arm that takes the value may read and check, and must then join the other.
  const arm = body.regionOf(taking);
  const isOutside = (next: Block): boolean => body.blocks.has(next) && !arm.includes(next);
  const [block, another] = arm.filter((each) => successors(each).some(isOutside));
  const writes = arm.some((each) => each.instructions.some(({ effect }) => mayWrite(effect)));
  if (writes || another !== undefined || block === undefined || block === body.latch) throw refusal;
  if (block.terminator.kind !== "jump" || block.terminator.target !== kept.target) throw refusal;

  const differing = kept.target.parameters
    .map((phi, index) => ({ phi, old: kept.inputs[index], value: block.terminator.inputs[index] }))
    .filter(({ phi, old, value }) => used.has(phi) && old !== value);
  const [own, second] = differing.filter(({ old }) => old === inputs[side]);
  if (own === undefined || second !== undefined) throw refusal;
  return {
    block,
    value: own.value,
    compared: inputs[1 - side],
    takesSmaller: (isLess === (side === 1)) === takesIfTrue,
    takesEqual: operator!.endsWith("=") === takesIfTrue,
    others: differing.filter((each) => each !== own),
  };
}

/** The one branch that a condition decides, through any negations, if it has no other use. */
function findDecision(
  body: CountedBody,
  condition: Variable,
  instructions: readonly Instruction[],
): { ifTrue: Block; ifFalse: Block } | undefined {
  const users = instructions.filter(({ inputs }) => inputs.includes(condition));
  const deciders = [...body.blocks].filter(({ terminator }) =>
    terminator.inputs.includes(condition),
  );
  if (users.length + deciders.length !== 1) return undefined;
  if (users[0]?.operator === "!") {
    const opposite = findDecision(body, users[0].result, instructions);
    return opposite && { ifTrue: opposite.ifFalse, ifFalse: opposite.ifTrue };
  }
  const branch = deciders[0]?.terminator;
  return branch?.kind === "branch" ? { ifTrue: branch.then, ifFalse: branch.otherwise } : undefined;
}

function isBare({ instructions, terminator }: Block, passed: Operand): boolean {
  return (
    instructions.length === 0 && terminator.kind === "jump" && terminator.inputs.includes(passed)
  );
}
