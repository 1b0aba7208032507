/** The JavaScript back end: one function per unit, written for V8 to optimize and people to read. */
import type { Code } from "perigord/runtime/internal";
import type { Graph, Resumable } from "../graph/graph";
import { JsText, js } from "./js-text";
import { ConstantPool } from "./constant-pool";
import { printBody, variableName } from "./print";
import { shareExits } from "./share-exits";
import { splitIfLarge } from "./split";
import { structure } from "./structure";

export interface JavaScript {
  readonly text: string;
  /** By their names in the text. */
  readonly exits: ReadonlyMap<string, Resumable>;
  instantiate(): Code;
}

/**
 * With `hasRest`, the last parameter takes all remaining arguments. V8 shares type feedback between
 * functions of equal text, so each function's name holds a `serialNumber` of its own.
 */
export function emitJavaScript(graph: Graph, hasRest: boolean, serialNumber: number): JavaScript {
  const pool = new ConstantPool(graph.literals);
  const statements = splitIfLarge(shareExits(structure(graph, pool), graph));
  const body = printBody(statements, graph.entry.parameters);
  const parameters = graph.entry.parameters.map(variableName);
  if (hasRest) parameters.push(js`...${parameters.pop()!}`);
  const head = js`return (function unit${serialNumber}(${JsText.join(parameters)}) {`;
  const { text } = JsText.join(
    [js`"use strict";`, ...pool.declarations(), head, ...body, js`});`],
    "\n",
  );
  const { exits, values } = pool;
  return { text, exits, instantiate: () => new Function("constants", text)(values) };
}
