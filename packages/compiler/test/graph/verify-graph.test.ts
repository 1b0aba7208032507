import { Constant, Graph } from "../../src/graph/graph";
import { printGraph } from "../../src/graph/print-graph";
import { ANY, STRING } from "../../src/graph/types";
import { verifyGraph } from "../../src/graph/verify-graph";

/** `return x ? x + x : ""` */
function diamond() {
  const graph = new Graph();
  const { entry } = graph;
  const [left, right, merge] = [graph.newBlock(), graph.newBlock(), graph.newBlock()];
  const x = graph.newVariable(STRING);
  entry.parameters.push(x);
  merge.parameters.push(graph.newVariable(ANY));
  const sum = graph.append(left, "operator", [x, x], STRING, "throw", "+");
  entry.terminator = { kind: "branch", inputs: [x], then: left, otherwise: right };
  left.terminator = { kind: "jump", inputs: [sum], target: merge };
  right.terminator = { kind: "jump", inputs: [new Constant("")], target: merge };
  merge.terminator = { kind: "return", inputs: [...merge.parameters] };
  return { graph, entry, left, right, merge, x, sum };
}

test("a sound graph passes, and prints", () => {
  const { graph } = diamond();
  expect(verifyGraph(graph)).toEqual([]);
  expect(printGraph(graph).split("\n")).toEqual([
    "b0(v0: string):",
    "  branch v0 b1 b2",
    "b1:",
    "  v2: string = + v0 v0 !throw",
    "  jump b3(v2)",
    "b2:",
    '  jump b3("")',
    "b3(v1: any):",
    "  return v1",
  ]);
});

test.each([
  ["b2: the block has no terminator", ({ right }) => (right.terminator = undefined)],
  [
    "b3: v2 is used where its definition does not dominate",
    ({ merge, sum }) => (merge.terminator.inputs = [sum]),
  ],
  ["b2: v2 is defined twice", ({ right, sum }) => right.instructions.push(sum.definition)],
  ["b2: the jump does not fit b3", ({ right }) => (right.terminator.inputs = [])],
  [
    "b0: the branch leads to the merge b3",
    ({ entry, merge }) => (entry.terminator.otherwise = merge),
  ],
  ["b1: v2 joins strings, which may throw", ({ sum }) => (sum.definition.effect = "none")],
  ["b1: v2 has the wrong number of inputs", ({ sum, x }) => sum.definition.inputs.push(x)],
  [
    "b2: v3 is a store that does not write",
    ({ graph, right, x }) => graph.append(right, "store", [x, x, x], ANY, "read"),
  ],
  [
    "b0: the try does not follow an instruction that may throw",
    ({ entry, left, right }) =>
      (entry.terminator = { kind: "try", inputs: [], then: left, caught: right }),
  ],
  [
    "b1: the loop at b2 has a second entrance",
    ({ left, right }) => {
      left.terminator = { kind: "jump", inputs: [], target: right };
      right.terminator = { kind: "jump", inputs: [], target: left };
    },
  ],
])("%s", (problem, damage) => {
  const parts = diamond();
  damage(parts);
  expect(verifyGraph(parts.graph)).toContain(problem);
});
