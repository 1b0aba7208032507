/**
 * Prepares a loop for all its launches: inlines the builtins that are compiled from their host
 * functions, and finds the inner loops that could be further dimensions of the grid.
 *
 *     while (i < n) {                  a row
 *       a = x[i]; j = 0;               each thread repeats this part, so it may only read
 *       while (j < m) { ... }          each thread runs one iteration
 *       i = i + 1;
 *     }
 */
import {
  type Block,
  Constant,
  ControlFlow,
  type Instruction,
  type Loop,
  mayWrite,
  type Operand,
  successors,
} from "perigord/compiler";
import {
  type Companion,
  copyBlocks,
  type CountedLoop,
  findCountedLoop,
  type OfferedLoop,
  type Reduction,
  Refusal,
} from "perigord/ptx-offload/loops";
import { builtinAt, builtinOf } from "../builtins/table";

const MAX_DIMENSIONS = 3;

export interface Nest {
  readonly flow: ControlFlow;
  readonly refusals: OfferedLoop["refusals"];
  /** The loop itself, and then each loop inside the last that might be spread over threads. */
  readonly levels: readonly CountedLoop[];
  readonly reductions: readonly Reduction[];
  /** The outermost loop's body, with the blocks of each inner loop together. */
  readonly order: readonly Block[];
}

export function findNest(offered: OfferedLoop): Nest {
  const flow = inlineBuiltins(offered);
  const levels = [findCountedLoop(flow.loops[0], flow)];
  const reductions = levels[0].roles.filter((role) => "chain" in role);
  const gathering = levels[0].roles.filter((role) => "chain" in role || "carriers" in role);
  while (levels.length < MAX_DIMENSIONS) {
    const inner = innerLevel(levels.at(-1)!, flow, gathering);
    if (inner === undefined) break;
    levels.push(inner);
  }
  const order = layOut(flow.loops[0], flow).filter((block) => levels[0].body.blocks.has(block));
  return { flow, refusals: offered.refusals, levels, reductions, order };
}

/** Where a level goes when its limit is reached. */
export function exitOf({ prefix, onward }: CountedLoop): Block {
  return successors(prefix.at(-1)!).find((block) => block !== onward)!;
}

function layOut(loop: Loop, flow: ControlFlow): Block[] {
  return [...loop.blocks].flatMap((block) => {
    const owner = flow.loopOf(block)!;
    if (owner === loop) return block;
    return owner.parent === loop && owner.header === block ? layOut(owner, flow) : [];
  });
}

function inlineBuiltins({ graph, graphOf }: OfferedLoop): ControlFlow {
  const pending = new Set([graph.entry]);
  for (const block of pending) {
    const index = block.instructions.findIndex(isCompiledFromHost);
    if (index >= 0) {
      const [call, ...rest] = block.instructions.slice(index);
      const { name, host } = builtinAt(builtinOf(call)!);
      const callee = graphOf(host);
      if (callee === undefined) throw new Refusal(`the builtin "${name}" has neither PTX nor IR`);
      block.instructions.length = index;
      const after = graph.newBlock();
      Object.assign(after, {
        parameters: [call.result],
        instructions: rest,
        terminator: block.terminator,
      });
      call.result.definition = undefined;
      const args = call.inputs.slice(1);
      copyBlocks(new ControlFlow(callee).order, graph, block, {
        keeps: () => true,
        value: (parameter) =>
          args[callee.entry.parameters.indexOf(parameter)] ?? new Constant(undefined),
        leave(from, _, inputs) {
          from.terminator = { kind: "jump", inputs: inputs(), target: after };
        },
      });
      // The callee's own first block may call another builtin.
      pending.delete(block);
      pending.add(block);
    } else {
      successors(block).forEach((next) => pending.add(next));
    }
  }
  return new ControlFlow(graph);
}

function isCompiledFromHost(instruction: Instruction): boolean {
  const id = instruction.operation === "builtin" ? builtinOf(instruction) : undefined;
  if (id === undefined) return false;
  const { ptx, host } = builtinAt(id);
  return ptx === undefined && instruction.inputs.length === host.length + 1;
}

function innerLevel(
  outer: CountedLoop,
  flow: ControlFlow,
  gathering: readonly (Reduction | Companion)[],
): CountedLoop | undefined {
  const children = flow.loops.filter(({ parent }) => parent === outer.loop);
  if (children.length !== 1 || !flow.dominates(children[0].header, outer.body.latch)) return;
  try {
    const inner = findCountedLoop(children[0], flow);
    const fits = hasExactCount(inner, outer) && standsAlone(inner, outer, gathering);
    return fits ? inner : undefined;
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}

/** No thread runs the test that ends the loop, so nothing else may end it or happen there. */
function hasExactCount(inner: CountedLoop, outer: CountedLoop): boolean {
  const { loop, prefix, body, counting } = inner;
  const ends = [...loop.blocks]
    .flatMap(successors)
    .filter((block) => !loop.blocks.has(block) && outer.body.blocks.has(block));
  const conditions = prefix.flatMap(({ terminator }) =>
    terminator.kind === "branch" ? terminator.inputs : [],
  );
  const test = conditions.pop()!;
  const earlier = body.slice(conditions);
  const isOrdering = test.tag === "variable" && /^[<>]/.test(test.definition!.operator!);
  return (
    ends.length === 1 &&
    ends[0] === exitOf(inner) &&
    (isOrdering || Math.abs(counting.step) === 1) &&
    !loop.header.parameters.some((parameter) => earlier.has(parameter))
  );
}

/** Whether the rest of the outer body neither has effects nor waits for the inner loop's results. */
function standsAlone(
  inner: CountedLoop,
  outer: CountedLoop,
  gathering: readonly (Reduction | Companion)[],
): boolean {
  const { parameters } = inner.loop.header;
  const isGathered = (value: Operand): boolean =>
    gathering.some((role) => ("chain" in role ? role.chain : role.carriers).has(value));
  const carriesItsOwn = inner.roles.some(
    ({ kind }, index) => !/^(unchanged|counter|last)$/.test(kind) && !isGathered(parameters[index]),
  );
  // Such a block changes what the outer iteration has made, for the next inner one to see.
  const hasOtherPaths = [...inner.loop.blocks].some(
    (block) => outer.body.blocks.has(block) && !inner.body.blocks.has(block),
  );
  const defined = new Set<Operand>(
    [...inner.loop.blocks].flatMap((block) => [
      ...block.parameters,
      ...block.instructions.map(({ result }) => result),
    ]),
  );
  const isAvailable = (value: Operand): boolean =>
    !defined.has(value) || (isGathered(value) && isCarried(value));
  const isCarried = (value: Operand): boolean =>
    parameters.some((parameter) => parameter === value);
  const isHarmless = (block: Block): boolean =>
    !gathering.some((role) => "picks" in role && role.picks.some((pick) => pick.block === block)) &&
    block.instructions.every(
      ({ effect, result, inputs }) =>
        !mayWrite(effect) && !isGathered(result) && inputs.every(isAvailable),
    ) &&
    block.terminator.inputs.every(
      (input, index) =>
        isAvailable(input) ||
        (block === outer.body.latch &&
          /^(last|reset)$/.test(outer.roles[index].kind) &&
          isCarried(input)),
    );
  const around = [...outer.body.blocks].filter((block) => !inner.loop.blocks.has(block));
  return !carriesItsOwn && !hasOtherPaths && around.every(isHarmless);
}
