import { type FunctionUnit, levelsAfter, VARIADIC } from "perigord/runtime/internal";
import { ControlFlow } from "../graph/control-flow";
import { Constant, type Graph } from "../graph/graph";
import { ANY, BOOLEAN, NUMBER } from "../graph/types";

/** Starts a unit with a test of its depth. Past the limit, it goes to `CallTarget.enter` for room. */
export function limitDepth(graph: Graph, unit: FunctionUnit): void {
  const { entry } = graph;
  const levels = levelsAfter(mostLiveValues(graph));
  const instructions = entry.instructions.splice(0);
  const body = graph.newBlock();
  body.terminator = entry.terminator;

  const tooDeep = graph.newBlock();
  const resume = ([depth, caller, ...args]: unknown[]): unknown =>
    unit.enterInterpreter(
      depth as number,
      caller,
      ...(unit.arity === VARIADIC ? (args[0] as []) : args),
    );
  const reason = "the host's stack is nearly full";
  tooDeep.terminator = { kind: "exit", inputs: [...entry.parameters], resume: { reason, resume } };

  const stack = new Constant(unit.root.context.stack);
  const limit = graph.append(entry, "load", [stack, graph.literal("codeLimit")], NUMBER, "read");
  const hasRoom = graph.append(
    entry,
    "operator",
    [entry.parameters[0], limit],
    BOOLEAN,
    "none",
    "<",
  );
  entry.terminator = { kind: "branch", inputs: [hasRoom], then: body, otherwise: tooDeep };

  if (levels !== undefined) {
    const operands = [entry.parameters[0], new Constant(levels)];
    const own = graph.append(body, "operator", operands, NUMBER, "none", "+");
    const lower = graph.append(
      body,
      "builtin",
      [new Constant(Math.min), limit, own],
      NUMBER,
      "none",
    );
    graph.append(body, "store", [stack, graph.literal("codeLimit"), lower], ANY, "write");
  }
  body.instructions = body.instructions.concat(instructions);
}

/** An exit takes every value that is live, so the largest tells the size of the host's frame. */
function mostLiveValues(graph: Graph): number {
  return new ControlFlow(graph).order.reduce(
    (most, { terminator }) => Math.max(most, terminator.inputs.length),
    0,
  );
}
