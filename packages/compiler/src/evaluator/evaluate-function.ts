import type { CompiledCode } from "../deopt/compiled-code";
import { Constant, type Graph } from "../graph/graph";
import { NUMBER } from "../graph/types";
import { lookupFunction } from "perigord/ir";
import { simplify } from "../passes/simplify";
import { evaluateMethod } from "./control/method-walk";
import { toOperand } from "./operations/escape";
import { Body } from "./operations/inlining";
import { Invocation, GuestActivation } from "./state/invocation";
import type { Catalog } from "./state/catalog";
import { Evaluation } from "./state/evaluation";
import { Region } from "./state/facts";
import { Heap } from "./state/heap";
import { State } from "./state/state";
import { UNDEFINED } from "./state/values";

/**
 * The graph of a pure function on numbers, with its helpers inlined, or `undefined` if it has no IR.
 * What only residual calls need, such as the depth on the guest stack, is left without a definition.
 */
export function evaluateFunction(
  code: CompiledCode,
  catalog: Catalog,
  fn: { length: number },
): Graph | undefined {
  const found = lookupFunction(fn);
  if (found === undefined || !("ir" in found)) return undefined;
  const captured = found.captured.map((value) => new Constant(value));
  const body = new Body(catalog.methodOf(found.ir), captured);
  const evaluation = new Evaluation(code, catalog, evaluateMethod);
  const { graph } = evaluation;
  const guest = new GuestActivation(code.unit.root, undefined, undefined, 0, 1);
  guest.frame = UNDEFINED;
  const invocation = new Invocation(body.method, UNDEFINED, guest, undefined);
  const state = new State(evaluation, graph.entry, new Region(), invocation, [], new Heap());
  const args = Array.from({ length: fn.length }, () => graph.newVariable(NUMBER));
  graph.entry.parameters.push(...args);
  state.registers = body.initialRegisters(state, UNDEFINED, args);
  for (const { state: end, value, threw } of evaluateMethod(state)) {
    const inputs = [toOperand(end, value)];
    end.block.terminator = { kind: threw ? "throw" : "return", inputs };
  }
  simplify(graph);
  graph.entry.parameters = args;
  return graph;
}
