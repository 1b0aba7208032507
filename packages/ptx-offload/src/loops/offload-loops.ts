import {
  type Block,
  ControlFlow,
  Graph,
  type GraphOfHost,
  type Instruction,
  type Loop,
  type OffloadPass,
  type Variable,
} from "perigord/compiler";
import { type Context, cos, exp, log, pow, sin } from "perigord/runtime/internal";
import { copyBlocks } from "./copy-blocks";
import { type CountedLoop, findCountedLoop } from "./counted-loop";
import { insertGate } from "./gate";
import { isElementAccess } from "./loop-body";
import { meterLoop } from "./metering";
import { type Offloader, Refusal } from "./offloader";
import { Reporter } from "./reporter";
import { LazyOffloader, Site } from "./site";

/** In instructions. Planning a kernel takes more than linear time. */
const LARGEST_LOOP = 20_000;

/** A loop that calls one of these is numeric work, even if it has no array. */
const COSTLY = new Set<unknown>([Math.sqrt, exp, log, sin, cos, pow]);

/** `loadOffloader` is called when a loop first needs it. */
export function createOffloadPass(loadOffloader: () => Offloader): OffloadPass {
  const offloader = new LazyOffloader(loadOffloader);
  return {
    requireGpu: () => offloader.load().requireGpu(),
    run: (graph, context, graphOf) => offloadLoops(graph, context, offloader, graphOf),
  };
}

/** Puts a gate in front of each loop that might run as a kernel. */
function offloadLoops(
  graph: Graph,
  context: Context,
  offloader: LazyOffloader,
  graphOf: GraphOfHost,
): void {
  const mode = context.offload;
  if (mode === "off") return;
  const flow = new ControlFlow(graph);
  // Outer loops come first, so each is copied before any gate is put inside it.
  for (const loop of flow.loops) {
    if (loop.header.loopNode === undefined) continue;
    const reporter = new Reporter(context, loop.header.loopNode);
    try {
      checkInstructions(loop);
      const counted = findCountedLoop(loop, flow);
      const { copy, outsiders, refusals } = copyLoop(counted);
      const isNest = [...counted.body.blocks].some((block) => flow.loopOf(block) !== loop);
      const limit = context.meter && meterLoop(copy, context.meter);
      const offered = { graph: copy, refusals, mode, reporter, graphOf };
      const site = new Site(counted, isNest, offered, offloader, limit);
      insertGate(graph, counted, outsiders, site);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      reporter.stayed(error);
    }
  }
}

function isCostly({ operation, inputs: [callee] }: Instruction): boolean {
  return operation === "builtin" && callee.tag === "constant" && COSTLY.has(callee.value);
}

function checkInstructions({ blocks }: Loop): void {
  const instructions = [...blocks].flatMap((block) => block.instructions);
  if (!instructions.some((each) => isElementAccess(each) || isCostly(each)))
    throw new Refusal("it indexes no numeric array");
  if (instructions.length > LARGEST_LOOP) throw new Refusal("it is too large");
}

function copyLoop({ loop, body, used }: CountedLoop): {
  copy: Graph;
  outsiders: Variable[];
  refusals: Map<Block, Refusal>;
} {
  const copy = new Graph();
  const { entry } = copy;
  const header = copy.newBlock();
  const outsiders: Variable[] = [];
  const refusals = new Map<Block, Refusal>();
  const like = ({ type }: Variable): Variable => copy.newVariable(type);
  entry.parameters = loop.header.parameters.map(like);
  header.parameters = loop.header.parameters.map(like);
  entry.terminator = { kind: "jump", inputs: [...entry.parameters], target: header };
  copyBlocks([...body.blocks], copy, header, {
    keeps: (variable) => used.has(variable),
    value(variable) {
      const position = loop.header.parameters.indexOf(variable);
      if (position >= 0) return header.parameters[position];
      outsiders.push(variable);
      entry.parameters.push(like(variable));
      return entry.parameters.at(-1)!;
    },
    leave(from, target, inputs) {
      const refusal = target === loop.header ? undefined : target && body.refusalAt(target);
      if (refusal !== undefined) refusals.set(from, refusal);
      from.terminator =
        target === loop.header
          ? { kind: "jump", inputs: inputs(), target: header }
          : { kind: "throw", inputs: [] };
    },
  });
  return { copy, outsiders, refusals };
}
