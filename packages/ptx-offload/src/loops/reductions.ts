/**
 * Recognizes a variable that only gathers values, so that threads can each gather a part:
 *
 *     s = s + x[i]        m = max(m, x[i])        if (x[i] < m) { m = x[i]; }
 *
 * Its chain is all that is computed from it. Nothing else may depend on the chain, since a thread
 * sees only its own part. Whether a sum's terms are integers is checked as the kernel runs.
 */
import {
  type Block,
  type Instruction,
  mayWrite,
  type Operand,
  successors,
  type Variable,
} from "perigord/compiler";
import { isInt } from "perigord/runtime/internal";
import type { CountedBody } from "./loop-body";
import { Refusal } from "./offloader";

export interface Reduction {
  readonly kind: "sum" | "min" | "max";
  readonly chain: ReadonlySet<Operand>;
  /** Blocks that end by handing the chain a value, which must be the one that was compared. */
  readonly picks: readonly Pick[];
}

export interface Pick {
  readonly block: Block;
  readonly value: Operand;
  readonly compared: Operand;
}

export const CARRIES = "a variable carries a value to the next iteration";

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
  const checked = new Set(users.filter(isIntegerTest).map(({ inputs }) => inputs[1]));

  for (const user of users) {
    const { operation, operator, inputs, result } = user;
    if (operation === "test") continue;
    if (inputs.filter((input) => chain.has(input)).length > 1) throw new Refusal(CARRIES);
    const kind = isIntegerTest(user) ? "sum" : gathers(user, chain);
    if (kind !== undefined) {
      kinds.add(kind);
      const hasWholeTerm = inputs.some((input) => input.tag === "constant" && isInt(input.value));
      if (operator !== undefined && !hasWholeTerm && !checked.has(result)) {
        throw new Refusal("it adds up floats, whose sum depends on the order");
      }
    } else {
      const [kind, pick] = readPick(body, user, chain, instructions);
      kinds.add(kind);
      picks.push(pick);
    }
  }
  for (const block of body.blocks) {
    const { terminator } = block;
    terminator.inputs.forEach((input, index) => {
      const target = terminator.kind === "jump" ? terminator.target.parameters[index] : undefined;
      if (target !== undefined && block !== body.latch && !used.has(target)) return;
      const belongs = block === body.latch ? target === parameter : chain.has(target!);
      const isPicked = picks.some((pick) => pick.block === block && pick.value === input);
      if (belongs ? !chain.has(input) && !isPicked : chain.has(input)) throw new Refusal(CARRIES);
    });
  }
  if (kinds.size !== 1 || !chain.has(next)) throw new Refusal(CARRIES);
  return { kind: [...kinds][0], chain, picks };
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
): ["min" | "max", Pick] {
  const isLess = IS_LESS[operator!];
  const deciders = [...body.blocks].filter(({ terminator }) => terminator.inputs.includes(result));
  const branch = deciders[0]?.terminator;
  const isShared = deciders.length > 1 || instructions.some((step) => step.inputs.includes(result));
  if (isLess === undefined || isShared || branch?.kind !== "branch") throw new Refusal(CARRIES);

  const side = chain.has(inputs[0]) ? 0 : 1;
  const keepsOnFalse = isBare(branch.otherwise, inputs[side]);
  const [keeping, taking] = keepsOnFalse
    ? [branch.otherwise, branch.then]
    : [branch.then, branch.otherwise];
  const kept = keeping.terminator;
  if (!isBare(keeping, inputs[side]) || kept.kind !== "jump") throw new Refusal(CARRIES);

  // The arm that takes the value may hold checks, and nothing else that matters.
  let block = taking;
  for (;;) {
    const onward = successors(block).filter((next) => body.blocks.has(next));
    const writes = block.instructions.some(({ effect }) => mayWrite(effect));
    if (writes || onward.length !== 1 || block === body.latch) throw new Refusal(CARRIES);
    if (onward[0] === kept.target) break;
    if (body.predecessors(onward[0]).length > 1) throw new Refusal(CARRIES);
    block = onward[0];
  }
  const differing = block.terminator.inputs.filter((input, index) => input !== kept.inputs[index]);
  const position = block.terminator.inputs.findIndex(
    (input, index) => input !== kept.inputs[index],
  );
  if (differing.length !== 1 || kept.inputs[position] !== inputs[side]) throw new Refusal(CARRIES);
  const takesSmaller = (isLess === (side === 1)) === keepsOnFalse;
  return [takesSmaller ? "min" : "max", { block, value: differing[0], compared: inputs[1 - side] }];
}

function isBare({ instructions, terminator }: Block, passed: Operand): boolean {
  return (
    instructions.length === 0 && terminator.kind === "jump" && terminator.inputs.includes(passed)
  );
}
