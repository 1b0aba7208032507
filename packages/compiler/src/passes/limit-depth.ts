import { type FunctionUnit, VARIADIC } from "perigord/runtime/internal";
import { ControlFlow } from "../graph/control-flow";
import { type Block, Constant, type Graph, type Operand } from "../graph/graph";
import { BOOLEAN, NUMBER } from "../graph/types";

/** Starts a unit with a test of its depth. Past the limit, it goes to `CallTarget.enter` for room. */
export function limitDepth(graph: Graph, unit: FunctionUnit): void {
  const { stack } = unit.root.context;
  const load = (field: string): Operand =>
    graph.append(graph.entry, "load", [new Constant(stack), graph.literal(field)], NUMBER, "read");
  const levels = stack.levelsFor(mostVariablesInScope(graph));
  if (levels !== undefined) {
    testDepth(graph, unit, () => {
      const inputs = [load("codeBase"), new Constant(levels)];
      return graph.append(graph.entry, "operator", inputs, NUMBER, "none", "+");
    });
  }
  testDepth(graph, unit, () => load("codeLimit"));
}

/** Until V8 optimizes the code, each of these takes a word of the stack. */
function mostVariablesInScope(graph: Graph): number {
  const flow = new ControlFlow(graph);
  const counts = new Map<Block | undefined, number>();
  let most = 0;
  for (const block of flow.order) {
    const own = block.parameters.length + block.instructions.length;
    counts.set(block, own + (counts.get(flow.immediateDominator(block)) ?? 0));
    most = Math.max(most, counts.get(block)!);
  }
  return most;
}

function testDepth(graph: Graph, unit: FunctionUnit, appendLimit: () => Operand): void {
  const { entry } = graph;
  const body = graph.newBlock();
  body.instructions = entry.instructions.splice(0);
  body.terminator = entry.terminator;

  const tooDeep = graph.newBlock();
  const resume = ([depth, caller, ...args]: unknown[]): unknown =>
    unit.enterWithRoom(
      depth as number,
      caller,
      ...(unit.arity === VARIADIC ? (args[0] as []) : args),
    );
  const reason = "the host's stack is nearly full";
  tooDeep.terminator = { kind: "exit", inputs: [...entry.parameters], resume: { reason, resume } };

  const limit = appendLimit();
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
