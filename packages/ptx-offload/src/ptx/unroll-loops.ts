/**
 * Puts a faster copy in front of each short, straight loop that loads and counts up by one:
 *
 *     while (k < n - 3) { body; body; body; body }
 *     while (k < n) { body }
 *
 * The driver unrolls the copy once more, as it does nvcc's, and so has many loads under way at once.
 */
import { builtinAt } from "../builtins/table";
import {
  type Program,
  type ProgramBlock,
  type Register,
  resultOf,
  type Step,
} from "../program/program";
import { addLiteral, callStep } from "./steps";

const COPIES = 4;
const MAX_STEPS = 24;

/** Adds registers to the program, and gives its new blocks. */
export function unrollLoops(program: Program): ProgramBlock[] {
  let { blocks } = program;
  let unusedId = Math.max(...blocks.map(({ id }) => id)) + 1;
  for (const header of program.blocks) {
    const { id, loops, end } = header;
    if (loops.at(-1) !== id || end.kind !== "branch") continue;
    const body = program.blocks.filter((block) => block !== header && block.loops.includes(id));
    const steps = [header, ...body].flatMap((block) => block.steps);
    const isStraight = body.every((block, index) =>
      block.end.kind === "jump"
        ? block.end.target === body[index + 1]?.id
        : block.end.kind === "repeat" && block.end.target === id && !block.end.polls,
    );
    const isShort = steps.length <= MAX_STEPS && steps.some(({ kind }) => kind === "load");
    const test =
      isStraight && isShort && end.then === body[0].id && findTest(program, steps, end.condition);
    if (!test) continue;

    const [start, fast, copies] = [unusedId++, unusedId++, unusedId++];
    const [floor, limit] = [0, 1].map(() => program.types.push("i32") - 1);
    const goesOn = program.types.push("bool") - 1;
    const added: ProgramBlock[] = [
      {
        id: start,
        loops: loops.slice(0, -1),
        steps: [
          callStep("max", "i32", floor, [
            test.limit,
            addLiteral(program, "i32", COPIES - 1 - 2 ** 31),
          ]),
          callStep("-", "i32", limit, [floor, addLiteral(program, "i32", COPIES - 1)]),
        ],
        end: { kind: "jump", target: fast },
      },
      {
        id: fast,
        loops: loops.with(-1, fast),
        steps: [callStep("<", "i32", goesOn, [test.counter, limit])],
        end: { kind: "branch", condition: goesOn, then: copies, otherwise: id },
      },
      {
        id: copies,
        loops: loops.with(-1, fast),
        steps: Array.from({ length: COPIES }, () => steps).flat(),
        end: { kind: "repeat", target: fast, polls: false },
      },
    ];
    blocks = blocks.flatMap((block): ProgramBlock[] => {
      if (block.id === id) return [...added, block];
      const enters = block.end.kind === "jump" && block.end.target === id;
      return [enters ? { ...block, end: { kind: "jump", target: start } } : block];
    });
  }
  return blocks;
}

/** Reads the condition as `counter < limit` or `<=`, where a trip adds one to the counter at its end. */
function findTest(
  { types, literals }: Program,
  steps: readonly Step[],
  condition: Register,
): { counter: Register; limit: Register } | undefined {
  const definitionsOf = (register: Register): Step[] =>
    steps.filter((step) => resultOf(step) === register);
  const operandsOf = (register: Register, name: RegExp): readonly Register[] => {
    const [step, another] = definitionsOf(register);
    if (step === undefined || another !== undefined || step.kind === "load") return [];
    const inputs = step.kind === "call" ? step.inputs : "input" in step ? [step.input] : [];
    const fits = name.test(step.kind === "call" ? builtinAt(step.builtin).name : step.kind);
    return fits && inputs.every((input) => types[input] === "i32") ? inputs : [];
  };
  const [counter, limit] = operandsOf(condition, /^<=?$/);
  if (counter === undefined || definitionsOf(limit).length > 0) return undefined;
  const [next] = operandsOf(counter, /^move$/);
  const [base, addend] = next === undefined ? [] : operandsOf(next, /^\+$/);
  const addsOne = literals.some(({ register, text }) => register === addend && text === "1");
  return base === counter && addsOne ? { counter, limit } : undefined;
}
