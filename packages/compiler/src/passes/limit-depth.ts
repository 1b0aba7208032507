import { type FunctionUnit, VARIADIC } from "perigord/runtime/internal";
import { Constant, type Graph } from "../graph/graph";
import { BOOLEAN, NUMBER } from "../graph/types";

/** Starts a unit with a test of its depth. Past the limit, it goes to `CallTarget.enter` for room. */
export function limitDepth(graph: Graph, unit: FunctionUnit): void {
  const { entry } = graph;
  const body = graph.newBlock();
  body.instructions = entry.instructions.splice(0);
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
}
