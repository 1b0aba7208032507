/**
 * The baseline printer. Like the partial evaluator it runs the interpreter's IR with the tree as a
 * constant. But it makes one pass, builds no graph and prints as it goes, and where the partial
 * evaluator would exit it calls the node and goes on. For a guest's `return t.x + 1`:
 *
 *     b0: {
 *       if (s0 instanceof GuestObject) {
 *         t0 = s0.$7;
 *         if (t0 !== undefined) break b0;
 *       }
 *       t0 = getNode.execute(s0, "x");              the node learns the case, and the code stays
 *     }
 *     if (typeof t0 === "number") return t0 + 1;
 *     return addNode.$dispatch(t0, 1);
 *
 * `state/` is what a path knows, `operations/` prints single instructions, and `control/` drives
 * paths through branches, merges and loops.
 */
import {
  Frame,
  type FunctionUnit,
  type LoopUnit,
  type Stress,
  VARIADIC,
} from "perigord/runtime/internal";
import { nest } from "../output/nesting";
import { printMethod } from "./control/walk";
import { textOf } from "./operations/expressions";
import { slotName } from "./operations/frames";
import type { Catalog } from "./state/catalog";
import { InlinedCall, Path } from "./state/path";
import { type Plan, Printing, START_OVER, Unprintable } from "./state/printing";
import { Constant, Variable, Virtual } from "./state/values";

/** V8 allows a function 65,534 parameters. */
const MAX_CONSTANTS = 65_000;

export interface PrintedUnit {
  readonly printing: Printing;
  /** The body of a function of `code`, `stack` and the constants. It returns an `Instance`. */
  readonly text: string;
  /** The variables that an exit passes, in order. */
  readonly variables: readonly string[];
}

/** It may make `plan` more careful. */
export function printUnit(
  unit: FunctionUnit | LoopUnit,
  plan: Plan,
  catalog: Catalog,
  stress: Stress | undefined,
): PrintedUnit {
  for (;;) {
    try {
      return assemble(printBody(unit, plan, catalog, stress));
    } catch (error) {
      if (error !== START_OVER) throw error;
    }
  }
}

function printBody(
  unit: FunctionUnit | LoopUnit,
  plan: Plan,
  catalog: Catalog,
  stress: Stress | undefined,
): Printing {
  const entry = unit.kind === "loop" ? unit.loop.executeRemainder : unit.root.activate;
  const method = catalog.calleeOf(new Constant(entry))?.method;
  if (method === undefined) throw new Unprintable("the framework's IR is missing");
  const receiver = new Constant(unit.node);
  const frame = new Virtual("frame", [], Frame);
  const args =
    unit.kind === "loop" || unit.arity === VARIADIC
      ? new Variable("args", 0, Array)
      : new Virtual("arguments", Array.from({ length: unit.arity }, parameter), Array);

  const call = new InlinedCall(method, receiver, undefined, [], 0, undefined, undefined, Infinity);
  const path = new Path(call, [receiver, frame, ...method.blankRegisters.slice(2)]);
  const printing = new Printing(unit, plan, catalog, stress, path, frame, args, printMethod);
  if (!printing.assumeMilestone(printing.context.stack.localsArePrivate)) plan.hasRealFrame = true;
  // Nothing can read a generator's variables, and it may wait for ever with the guest's data in them.
  if (printing.unwinds === "as generator") plan.hasRealFrame = true;
  printing.assume(unit.root.assumeSameNodes());
  // A frame on the stack would keep the guest's data alive.
  const pop =
    unit.kind === "function" && plan.hasRealFrame
      ? `${printing.stackArray("entries")}[depth] = undefined; `
      : "";
  for (const end of printMethod(printing, path)) {
    if (unit.kind === "function") printing.noteRound(unit.root, end);
    printing.listing.finish(end, `${pop}return ${textOf(printing, end, end.value)};`);
  }
  if (printing.pool.values.length > MAX_CONSTANTS) throw new Unprintable("it is too large");
  return printing;
}

function parameter(_: unknown, index: number): Variable {
  return new Variable(`a${index}`, 0, undefined);
}

function assemble(printing: Printing): PrintedUnit {
  const { unit, plan, args, context, catalog } = printing;
  const given = args.tag === "virtual" ? args.parts.map((part) => (part as Variable).name) : [];
  const rest = args.tag === "virtual" ? given : ["...args"];
  const parameters = unit.kind === "loop" ? ["depth", "frame"] : ["depth", "caller", ...rest];
  const locals = [...[...printing.slots].map(slotName), ...printing.temporaries.names()];
  const hasArgs = args.tag !== "virtual" || printing.argsEscape || plan.hasRealFrame;
  const variables = [
    ...(unit.kind === "loop" ? ["inner"] : ["inner", "caller"]),
    ...(hasArgs ? ["args"] : []),
    ...(plan.hasRealFrame ? ["frame"] : []),
    ...given,
    ...locals,
  ];
  const prologue =
    unit.kind === "loop"
      ? ["calls--;", "const { args, slots } = frame;"]
      : functionPrologue(
          printing,
          parameters,
          variables.length,
          hasArgs && args.tag === "virtual" ? given : undefined,
        );

  const { reportEvery } = context.thresholds;
  const counters = [...printing.counters.values()];
  const name = `${unit.kind === "loop" ? "baselineLoop" : "baseline"}${catalog.nextSerialNumber()}`;
  const list = parameters.join(", ");
  const isGenerator = printing.unwinds === "as generator";
  const text = [
    '"use strict";',
    `var calls = ${reportEvery}, trips = ${reportEvery}, misses = 0, stale${counters.map((each) => `, ${each} = 0`).join("")};`,
    `const entry = (function${isGenerator ? "*" : ""} ${name}(${list}) {`,
    ...prologue.map((line) => `  ${line}`),
    "  const inner = depth + 1;",
    `  var ${["exit", ...locals].join(", ")};`,
    "  body: {",
    `${nest(printing.listing.lines, context.listener && "    ")}  }`,
    `  return code.exit(exit, [${variables.join(", ")}]);`,
    "});",
    `return [${isGenerator ? `(${list}) => code.start(entry(${list}), depth)` : "entry"}, (value) => void (stale = value), () => [${counters.join(", ")}]];`,
  ].join("\n");
  return { printing, text, variables };
}

/** The three further frames through which a generator is called take the room of so many variables. */
const GENERATOR_SIZE = 64;

/** `packed` are the parameters to put in an array, if the code needs one. */
function functionPrologue(
  printing: Printing,
  parameters: readonly string[],
  variableCount: number,
  packed: readonly string[] | undefined,
): string[] {
  const { unit, plan, pool, context } = printing;
  const elsewhere = `return ${pool.refer(unit)}.code(${parameters.join(", ")});`;
  const lines = [`if (--calls < 0 && (calls = code.countCalls(misses)) < 0) ${elsewhere}`];
  if (printing.unwinds === "never")
    lines.unshift(
      `if (stack.isDriven) return ${pool.refer(unit)}.enterDriven(${parameters.join(", ")});`,
    );
  if (printing.callsGuest && context.stack.limitsCode) {
    const diverted = `${pool.refer(unit)}.enterWithRoom(${parameters.join(", ")})`;
    lines.push(`if (depth >= stack.codeLimit) return ${diverted};`);
    const levels = context.stack.levelsFor(
      variableCount + (printing.unwinds === "as generator" ? GENERATOR_SIZE : 0),
    );
    if (levels !== undefined)
      lines.push(`if (depth - stack.codeBase >= ${levels}) return ${diverted};`);
  }
  if (packed !== undefined) lines.push(`const args = [${packed.join(", ")}];`);
  if (!plan.hasRealFrame) return lines;
  return [
    ...lines,
    `const frame = new ${pool.refer(Frame)}(${pool.refer(unit.root)}, args);`,
    "const { slots } = frame;",
    `${printing.stackArray("entries")}[depth] = frame;`,
    `${printing.stackArray("callers")}[depth] = caller;`,
  ];
}
