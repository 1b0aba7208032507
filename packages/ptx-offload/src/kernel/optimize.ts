/**
 * Takes work out of a kernel, before its ranges are inferred:
 *
 *     loop: d = x[j] - x[i]                  a = x[i]; check !isNaN(a)
 *           if (isNaN(x[i])) fail     =>     loop: d = x[j] - a
 *           s = s + d / 2                          s = s + d * 0.5
 *
 * A check moves out of a loop with the load that it guards, so memory stays safe. It may then fail
 * a thread whose loop has no trips, which only leaves that iteration to the CPU.
 */
import { powerOfTwo } from "perigord/runtime/internal";
import { standardId } from "../builtins/table";
import type { BlockEnd, Kernel, KernelBlock, Value, ValueId } from "./kernel";

export function optimize(kernel: Kernel): Kernel {
  const values = [...kernel.values];
  multiplyByReciprocals(values);
  const blocks = makeChecks(kernel.blocks, values);
  const dominators = findDominators(blocks);
  const stored = new Set(values.map((value) => value.kind === "store" && value.array));
  const isPure = (value: Value): boolean =>
    value.kind === "call" ||
    value.kind === "check" ||
    (value.kind === "load" && !stored.has(value.array));
  hoistInvariants(blocks, values, dominators, isPure);
  const rename = shareValues(blocks, values, dominators, isPure);
  return {
    ...kernel,
    values,
    blocks: blocks.map((block) => ({ ...block, end: renameIn(block.end, rename) })),
    outputs: kernel.outputs.map((output) => ({ ...output, value: rename(output.value) })),
  };
}

/** The reciprocal of a power of two is exact, so the product rounds as the quotient does. */
function multiplyByReciprocals(values: Value[]): void {
  const literals = new Map<number, ValueId>();
  values.forEach((value, id) => {
    const divisor = value.kind === "call" && value.builtin === standardId("/") && value.inputs[1];
    if (divisor === false || values[divisor].kind !== "literal") return;
    const reciprocal = 1 / Number(values[divisor].text);
    const exponent = Math.round(Math.log2(Math.abs(reciprocal)));
    if (!(Math.abs(exponent) < 1022) || powerOfTwo(exponent) !== Math.abs(reciprocal)) return;
    if (!literals.has(reciprocal)) {
      literals.set(reciprocal, values.length);
      values.push({ kind: "literal", type: "number", inputs: [], text: String(reciprocal) });
    }
    const inputs = [value.inputs[0], literals.get(reciprocal)!];
    values[id] = { kind: "call", type: "number", inputs, builtin: standardId("*") };
  });
}

function successorsOf(end: BlockEnd): number[] {
  return end.kind === "branch"
    ? [end.then, end.otherwise]
    : end.kind === "jump"
      ? [end.target]
      : [];
}

/** Turns each branch with an arm that can only fail into a check, and drops such arms. */
function makeChecks(blocks: readonly KernelBlock[], values: Value[]): KernelBlock[] {
  const doomed = new Set<number>();
  for (const { id, end } of blocks.toReversed()) {
    if (end.kind !== "finish" && successorsOf(end).every((next) => doomed.has(next)))
      doomed.add(id);
  }
  return blocks
    .filter(({ id }) => !doomed.has(id))
    .map((block) => {
      const { end } = block;
      const body = [...block.body];
      const onward = successorsOf(end).filter((next) => !doomed.has(next));
      if (end.kind !== "branch" || onward.length === 2) return { ...block, body };
      const [target] = onward;
      const expected = target === end.then;
      body.push(values.length);
      values.push({ kind: "check", type: "boolean", inputs: [end.condition], expected });
      return { ...block, body, end: { kind: "jump", target, isBackEdge: false, moves: [] } };
    });
}

/** For each block, those that every path to it passes, itself included. */
type Dominators = Map<number, ReadonlySet<number>>;

function findDominators(blocks: readonly KernelBlock[]): Dominators {
  const dominators: Dominators = new Map([[blocks[0].id, new Set([blocks[0].id])]]);
  for (const { id, end } of blocks) {
    if (end.kind === "jump" && end.isBackEdge) continue;
    for (const next of successorsOf(end)) {
      const known = dominators.get(next);
      const shared = [...dominators.get(id)!].filter((each) => known?.has(each) ?? true);
      dominators.set(next, new Set([...shared, next]));
    }
  }
  return dominators;
}

/** Moves what every trip of a loop computes alike to the block before the loop, inner loops first. */
function hoistInvariants(
  blocks: readonly KernelBlock[],
  values: readonly Value[],
  dominators: Dominators,
  isPure: (value: Value) => boolean,
): void {
  for (const { id: header, loops } of blocks.toReversed()) {
    if (loops.at(-1) !== header) continue;
    const inside = blocks.filter((block) => block.loops.includes(header));
    const jumps = blocks.filter(({ end }) => successorsOf(end).includes(header));
    const entries = jumps.filter((block) => !inside.includes(block));
    const latches = jumps.filter((block) => inside.includes(block));
    if (entries.length !== 1 || entries[0].end.kind !== "jump") continue;
    const phisOf = ({ end }: KernelBlock): ValueId[] =>
      end.kind === "jump" ? end.moves.map(({ phi }) => phi) : [];
    const varying = new Set([
      ...phisOf(entries[0]),
      ...inside.flatMap((block) => [...block.body, ...phisOf(block)]),
    ]);
    for (const { id, body, loops } of inside) {
      const runsEachTrip = latches.every((latch) => dominators.get(latch.id)!.has(id));
      if (!runsEachTrip || loops.at(-1) !== header) continue;
      const staying = body.filter((each) => {
        const value = values[each];
        if (!isPure(value) || value.inputs.some((input) => varying.has(input))) return true;
        varying.delete(each);
        entries[0].body.push(each);
        return false;
      });
      body.splice(0, body.length, ...staying);
    }
  }
}

/** Drops each value that has been computed on every path to it. Gives what stands for a value. */
function shareValues(
  blocks: readonly KernelBlock[],
  values: Value[],
  dominators: Dominators,
  isPure: (value: Value) => boolean,
): (id: ValueId) => ValueId {
  const replacements = new Map<ValueId, ValueId>();
  const rename = (id: ValueId): ValueId => replacements.get(id) ?? id;
  const computed = new Map<string, { id: ValueId; block: number }[]>();
  for (const { id: block, body } of blocks) {
    const staying = body.filter((id) => {
      const value = (values[id] = { ...values[id], inputs: values[id].inputs.map(rename) });
      if (!isPure(value)) return true;
      const key = JSON.stringify(value);
      const alike = computed.get(key) ?? [];
      const earlier = alike.find((other) => dominators.get(block)!.has(other.block));
      if (earlier === undefined) computed.set(key, [...alike, { id, block }]);
      else replacements.set(id, earlier.id);
      return earlier === undefined;
    });
    body.splice(0, body.length, ...staying);
  }
  values.forEach((value, id) => (values[id] = { ...value, inputs: value.inputs.map(rename) }));
  return rename;
}

function renameIn(end: BlockEnd, rename: (id: ValueId) => ValueId): BlockEnd {
  if (end.kind === "branch") return { ...end, condition: rename(end.condition) };
  if (end.kind !== "jump") return end;
  return { ...end, moves: end.moves.map(({ phi, value }) => ({ phi, value: rename(value) })) };
}
