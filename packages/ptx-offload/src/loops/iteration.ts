import { ControlFlow, Graph, NUMBER, type Variable } from "perigord/compiler";
import { copyBlocks } from "./copy-blocks";
import type { CountedLoop } from "./counted-loop";

/**
 * One iteration of a loop, as a graph of its own. Its parameters are the counter and then the
 * inputs. It returns if the loop would go round again, and throws if the loop would be left.
 */
export interface Iteration {
  readonly flow: ControlFlow;
  /** The variables from before the loop that it reads, as the loop's own graph knows them. */
  readonly inputs: readonly Variable[];
}

export function extractIteration(counted: CountedLoop): Iteration {
  const { header, blocks } = counted.loop;
  const graph = new Graph();
  const { parameters } = graph.entry;
  const inputs: Variable[] = [];
  parameters.push(graph.newVariable(NUMBER));
  copyBlocks(counted, [...blocks], graph, graph.entry, {
    value(variable) {
      if (variable === counted.counter) return parameters[0];
      parameters.push(graph.newVariable(variable.type));
      return parameters[inputs.push(variable)];
    },
    target(block) {
      const end = graph.newBlock();
      end.terminator = { kind: block === header ? "return" : "throw", inputs: [] };
      return end;
    },
  });
  return { flow: new ControlFlow(graph), inputs };
}
