/**
 * Puts a gate in front of a loop. The loop comes back to the gate when its counter reaches `pause`,
 * so the site can time it, and can launch again after an iteration that only the CPU could run:
 *
 *     gate: for (;;) {
 *       a copy of the loop's prefix, which finds the limit just as the next iteration would
 *       pause = i                                           which it will not reach again
 *       if (limit - i >= site.minimumDistance) {
 *         grant = site.look(i, limit)
 *         if (grant < 0) { grant = site.launch(...); i = site.values[0]; ... }
 *         pause = i + grant * step
 *       }
 *       do { the loop as it was } while (i !== pause)
 *     }
 *
 * Where the loop just compares `i` with a fixed limit, it compares it with `pause` instead, and
 * looks at the real limit only once that test fails. An iteration then costs nothing more.
 *
 * The calls are outside the loop proper, where they would keep V8 from hoisting anything. A launch
 * may replace the storage of any array, so no later pass may carry `elements` across it.
 */
import {
  ANY,
  type Block,
  BOOLEAN,
  Constant,
  contains,
  type Graph,
  type Instruction,
  isStep,
  NUMBER,
  type Operand,
  type Type,
  type Variable,
} from "perigord/compiler";
import type { Operator } from "perigord/ir";
import { copyBlocks } from "./copy-blocks";
import type { CountedLoop } from "./counted-loop";
import type { Site } from "./site";

const ZERO = new Constant(0);
const FALSE = new Constant(false);

export function insertGate(
  graph: Graph,
  counted: CountedLoop,
  outsiders: readonly Operand[],
  site: Site,
): void {
  const { loop, preheader, position, counting, roles } = counted;
  const { header } = loop;
  const newBlock = (types: readonly { type: Type }[] = []): Block => {
    const block = graph.newBlock();
    block.parameters = types.map(({ type }) => graph.newVariable(type));
    return block;
  };
  const jump = (from: Block, target: Block, inputs: Operand[] = []): void => {
    from.terminator = { kind: "jump", inputs, target };
  };

  const gate = newBlock(header.parameters);
  const values = gate.parameters;
  const start = values[position];
  const entrance = newBlock([...values, { type: ANY }]);
  const skip = newBlock();
  jump(preheader, gate, preheader.terminator.inputs);
  jump(entrance, header, entrance.parameters.slice(0, -1));

  let block = newBlock();
  const limit = copyBlocks(counted.prefix, graph, gate, {
    keeps: (variable) => counted.used.has(variable) && !isFromStep(variable),
    value: (variable) =>
      isFromStep(variable) ? FALSE : (values[header.parameters.indexOf(variable)] ?? variable),
    leave: (from, target) => jump(from, target === counted.onward ? block : skip),
  })(counted.limit);
  const test = plainTest(counted);
  const never = test === undefined ? start : limit;
  jump(skip, entrance, [...values, never]);

  const compute = (operator: Operator, inputs: Operand[], type: Type = NUMBER): Operand =>
    graph.append(block, "operator", inputs, type, "none", operator);
  const load = (field: keyof Site, type: Type): Operand =>
    graph.append(block, "load", [new Constant(site), graph.literal(field)], type, "read");
  const call = (method: unknown, args: Operand[]): Operand => {
    const inputs = [new Constant(method), new Constant(site), ...args];
    // Every `| 0` here lets V8 go on keeping the counter in an integer register.
    return compute("|", [graph.append(block, "call", inputs, NUMBER, "write"), ZERO]);
  };
  /** Goes on where the condition holds, and returns the block for where it does not. */
  const branch = (condition: Operand): Block => {
    const [then, otherwise] = [newBlock(), newBlock()];
    block.terminator = { kind: "branch", inputs: [condition], then, otherwise };
    block = then;
    return otherwise;
  };
  const enter = (entering: Operand[], grant: Operand): void => {
    const { step, slack } = counting;
    const whole = branch(compute(">", [grant, ZERO], BOOLEAN));
    jump(whole, entrance, [...entering, never]);
    const distance = step === 1 ? grant : compute("*", [grant, new Constant(step)]);
    const pause = compute("+", [entering[position], distance]);
    const shift = test === undefined ? 0 : step + slack * Math.sign(step);
    jump(block, entrance, [
      ...entering,
      shift === 0 ? pause : compute("-", [pause, new Constant(shift)]),
    ]);
  };

  for (const value of [start, limit]) {
    if (contains(NUMBER, value.type)) continue;
    jump(branch(graph.append(block, "test", [value], BOOLEAN, "none", undefined, NUMBER)), skip);
  }
  const distance = compute("-", counting.step > 0 ? [limit, start] : [start, limit]);
  jump(branch(compute(">=", [distance, load("minimumDistance", NUMBER)], BOOLEAN)), skip);
  const grant = call(site.look, [start, limit]);
  const launching = branch(compute(">=", [grant, ZERO], BOOLEAN));
  enter(values, grant);

  block = launching;
  const grantAfter = call(site.launch, [limit, ...values, ...outsiders]);
  const results = load("values", ANY);
  const updated = values.map((value, index) => {
    if (roles[index].kind === "unchanged" || roles[index].kind === "reset") return value;
    const result = graph.append(block, "load", [results, new Constant(index)], value.type, "read");
    if (index === position) return compute("+", [value, compute("|", [result, ZERO])]);
    return contains(NUMBER, value.type) ? compute("toNumber", [result]) : result;
  });
  enter(updated, grantAfter);

  const pause = entrance.parameters.at(-1)!;
  const { terminator } = header;
  if (test === undefined || terminator.kind !== "branch") {
    block = counted.body.latch;
    const next = block.terminator.inputs;
    jump(branch(compute("===", [next[position], pause], BOOLEAN)), header, next);
    return jump(block, gate, next);
  }
  const again = newBlock();
  jump(again, gate, [...header.parameters]);
  block = newBlock();
  const [stays, leaves] =
    terminator.then === counted.onward
      ? (["then", "otherwise"] as const)
      : (["otherwise", "then"] as const);
  block.terminator = {
    ...terminator,
    inputs: [compute(test.operator!, test.inputs, BOOLEAN)],
    [stays]: again,
  };
  terminator[leaves] = block;
  test.inputs = test.inputs.map((input) => (input === counted.limit ? pause : input));
}

/** The loop counts its steps itself, so the copy of its prefix must not. */
function isFromStep({ definition }: Variable): boolean {
  return definition !== undefined && isStep(definition);
}

/** The comparison with the limit, if the header ends with it and nothing can change the limit. */
function plainTest({
  loop: { header },
  prefix,
  body,
  limit,
}: CountedLoop): Instruction | undefined {
  const test = header.instructions.at(-1);
  const sources = body.slice([limit]);
  const isPlain =
    prefix.length === 1 &&
    header.terminator.inputs[0] === test?.result &&
    /^[<>]/.test(test.operator ?? "") &&
    header.instructions.every(({ effect }) => effect === "none") &&
    !header.parameters.some((parameter) => sources.has(parameter));
  return isPlain ? test : undefined;
}
