/**
 * Puts a launch in front of a loop, which itself stays as it is:
 *
 *     a copy of the loop's prefix, which finds the limit just as the first iteration would
 *     if (limit - start >= launcher.minimumDistance) start += launch(start, limit, ...) | 0
 *     for (i = start; ...)
 *
 * A short loop thus pays a load and a comparison, and no call. The `| 0` lets V8 go on keeping the
 * counter in an integer register.
 */
import {
  addLiteral,
  ANY,
  BOOLEAN,
  Constant,
  contains,
  type Graph,
  NUMBER,
  type Operand,
  type Operator,
  type Type,
  union,
} from "perigord/compiler";
import { copyBlocks } from "./copy-blocks";
import type { CountedLoop } from "./counted-loop";

export interface Launcher {
  /** How far the limit must be from the start for `launch` to be called. */
  readonly minimumDistance: number;
  /** Runs some iterations, or none, and returns how far they took the counter. Never throws. */
  launch(start: number, limit: number, ...inputs: unknown[]): number;
}

const THRESHOLD_FIELD: keyof Launcher = "minimumDistance";
addLiteral(THRESHOLD_FIELD);

export function insertLaunch(
  graph: Graph,
  counted: CountedLoop,
  inputs: readonly Operand[],
  launcher: Launcher,
): void {
  const { loop, preheader, counter, counting, prefix, body } = counted;
  const entering = preheader.terminator.inputs;
  const position = loop.header.parameters.indexOf(counter);
  const start = entering[position];

  const merge = graph.newBlock();
  merge.parameters = [graph.newVariable(union(start.type, NUMBER))];
  const resumed = entering.with(position, merge.parameters[0]);
  merge.terminator = { kind: "jump", inputs: resumed, target: loop.header };
  const skip = graph.newBlock();
  skip.terminator = { kind: "jump", inputs: [start], target: merge };

  let block = graph.newBlock();
  const rename = copyBlocks(counted, prefix, graph, preheader, {
    value: (variable) => (variable === counter ? start : variable),
    target: (target) => (target === body ? block : skip),
  });
  const limit = rename(counted.limit);

  function compute(left: Operand, operator: Operator, right: Operand, type: Type): Operand {
    return graph.append(block, "operator", [left, right], type, "none", operator);
  }

  function skipUnless(condition: Operand): void {
    const [then, otherwise] = [graph.newBlock(), graph.newBlock()];
    otherwise.terminator = { kind: "jump", inputs: [], target: skip };
    block.terminator = { kind: "branch", inputs: [condition], then, otherwise };
    block = then;
  }

  for (const value of [start, limit]) {
    if (contains(NUMBER, value.type)) continue;
    skipUnless(graph.append(block, "test", [value], BOOLEAN, "none", undefined, NUMBER));
  }
  const [low, high] = counting.step > 0 ? [start, limit] : [limit, start];
  const field = [new Constant(launcher), new Constant(THRESHOLD_FIELD)];
  const minimum = graph.append(block, "load", field, NUMBER, "read");
  skipUnless(compute(compute(high, "-", low, NUMBER), ">=", minimum, BOOLEAN));
  for (const [variable, value] of counted.resets) {
    const test = [
      new Constant(Object.is),
      entering[loop.header.parameters.indexOf(variable)],
      value,
    ];
    skipUnless(graph.append(block, "builtin", test, BOOLEAN, "none"));
  }
  const call = [new Constant(launcher.launch), new Constant(launcher), start, limit, ...inputs];
  const result = graph.append(block, "call", call, ANY, "write");
  const advance = compute(result, "|", new Constant(0), NUMBER);
  block.terminator = {
    kind: "jump",
    inputs: [compute(start, "+", advance, NUMBER)],
    target: merge,
  };
}
