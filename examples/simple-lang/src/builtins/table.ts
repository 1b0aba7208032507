import {
  type CallTarget,
  type Context,
  cos,
  exp,
  Float32NumericArray,
  Float64NumericArray,
  Int32NumericArray,
  log,
  sin,
} from "perigord";
import * as nodes from "../generated/factories.gen";
import type { Expression } from "../nodes/expression";
import { ReadArgumentNode } from "../nodes/expressions/variables";
import { BuiltinRoot } from "../nodes/roots";
import type { Value } from "../runtime/values";
import { NanoTimeBuiltin, ReadlnBuiltin } from "./io";
import { NewBuiltin } from "./objects";
import { HelloEqualsWorldBuiltin, StacktraceBuiltin } from "./stack";

/** Makes a builtin's body from the nodes that read its first and second argument. */
type BodyFactory = (a: Expression, b: Expression) => Expression;

const BUILTINS: Readonly<Record<string, BodyFactory>> = {
  println: nodes.createPrintlnBuiltin,
  readln: () => new ReadlnBuiltin(),
  nanoTime: () => new NanoTimeBuiltin(),
  exit: nodes.createExitBuiltin,

  defineFunction: nodes.createDefineFunctionBuiltin,
  eval: nodes.createEvalBuiltin,
  stacktrace: () => new StacktraceBuiltin(),
  helloEqualsWorld: () => new HelloEqualsWorldBuiltin(),

  new: () => new NewBuiltin(),
  floatArray: (a) => nodes.createNewArrayBuiltin(a, Float64NumericArray),
  float32Array: (a) => nodes.createNewArrayBuiltin(a, Float32NumericArray),
  intArray: (a) => nodes.createNewArrayBuiltin(a, Int32NumericArray),
  getSize: nodes.createGetSizeBuiltin,
  hasSize: nodes.createHasSizeBuiltin,
  isNull: nodes.createIsNullBuiltin,
  isExecutable: nodes.createIsExecutableBuiltin,
  typeOf: nodes.createTypeOfBuiltin,
  isInstance: nodes.createIsInstanceBuiltin,

  toFloat: nodes.createToFloatBuiltin,
  toInt: nodes.createToIntBuiltin,
  abs: nodes.createAbsBuiltin,
  floor: nodes.createFloorBuiltin,
  min: (a, b) => nodes.createExtremumBuiltin(a, b, Math.min),
  max: (a, b) => nodes.createExtremumBuiltin(a, b, Math.max),
  sqrt: (a) => nodes.createFloatFunctionBuiltin(a, Math.sqrt),
  exp: (a) => nodes.createFloatFunctionBuiltin(a, exp),
  log: (a) => nodes.createFloatFunctionBuiltin(a, log),
  sin: (a) => nodes.createFloatFunctionBuiltin(a, sin),
  cos: (a) => nodes.createFloatFunctionBuiltin(a, cos),
  pow: nodes.createPowBuiltin,
};

/** The first two look at callers' locals. The others run computed code, which may name those. */
const MAY_READ_FRAMES = ["stacktrace", "helloEqualsWorld", "eval", "defineFunction"];

/** Called when a source first names a function, which is before any of that source runs. */
export function findBuiltin(context: Context, name: string): CallTarget<Value> | undefined {
  if (!Object.hasOwn(BUILTINS, name)) return undefined;
  if (MAY_READ_FRAMES.includes(name)) context.stack.exposeLocals();
  const body = BUILTINS[name](new ReadArgumentNode(0), new ReadArgumentNode(1));
  return new BuiltinRoot(context, name, body).getCallTarget();
}
