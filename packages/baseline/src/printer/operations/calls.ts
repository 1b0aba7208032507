/**
 * Calls of the interpreter's own functions. There are three kinds:
 *
 * - A function that is given the frame is part of the program's structure, and is always inlined.
 * - Any other method of a node is an *operation*, such as an addition or a property access. The
 *   cases that the node has met are inlined, as far as they are short. All others share one slow
 *   path, which calls the method on the node as it is by then, and rejoins the inlined cases.
 * - A helper is inlined if it is small, or if what it is given would let it fold.
 */
import {
  factoryOf,
  lookupFunction,
  nameHint,
  mayMethodSuspend,
  type PrimitiveType,
  suspendableBodyOf,
  valueTypeFields,
} from "perigord/ir";
import { callSuspendably, Node, resultOfBuiltin } from "perigord/runtime/internal";
import { type Callee, Effects, isPure } from "../state/catalog";
import type { Method } from "../state/method";
import { InlinedCall, type Path, pathsOf, type Result, SlowPath } from "../state/path";
import type { Printing } from "../state/printing";
import { type Class, Constant, type List, UNDEFINED, type Value, Virtual } from "../state/values";
import { newArray } from "./arrays";
import { exit } from "./exits";
import { printPure, textOf, textOfAccess, textOfAll, textOfHolder } from "./expressions";
import { intrinsicOf } from "./intrinsics";
import { foldCall } from "./operators";
import { printResidual, takeSlowPath } from "./residual";

/** In statements and tests: what one operation may print before the rest goes to its slow path. */
const OPERATION_SIZE = 40;
/** In IR instructions. */
const MAX_HELPER_LENGTH = 150;
/** How far up the inlined calls to look for the function that is about to be inlined again. */
const RECURSION_HORIZON = 12;

export function isNode(value: Value): boolean {
  return value.tag === "constant" && value.value instanceof Node;
}

export function printCall(
  printing: Printing,
  path: Path,
  callee: Value,
  receiver: Value,
  args: readonly Value[],
): Result {
  const intrinsic = intrinsicOf(callee);
  const result = intrinsic?.(printing, path, receiver, args);
  if (result !== undefined) return result;

  if (callee.tag === "constant" && isPure(callee.value)) {
    return foldCall(callee, args) ?? printResidualCall(printing, path, callee, UNDEFINED, args);
  }

  const known = intrinsic === undefined ? printing.catalog.calleeOf(callee) : undefined;
  const method = known?.method;
  const isStructural = holdsFrame(callee) || holdsFrame(receiver) || args.some(holdsFrame);
  const hasTransferred = path.transferredIn === path.call;
  if (isStructural && hasTransferred && !printing.plan.hasRealFrame) {
    return exit(printing, path, "frame");
  }
  if (method !== undefined && !method.leaksClosure && !isRecursive(path, method, receiver)) {
    if (isStructural || callee.tag === "virtual") {
      if (isNode(receiver)) path.nodesRun++;
      return inline(printing, path, known!, receiver, args, Infinity, undefined);
    }
    if (!hasTransferred && isWorthInlining(method, receiver, args)) {
      const { sizeLimit } = path.call;
      if (printing.listing.size >= sizeLimit && !method.isSmall) {
        if (path.slowPath !== undefined) return takeSlowPath(printing, path, false);
      } else if (path.slowPath === undefined && isNode(receiver)) {
        return inlineOperation(printing, path, callee as Constant, known!, receiver, args);
      } else {
        return inline(printing, path, known!, receiver, args, sizeLimit, undefined);
      }
    }
  }
  return printResidualCall(printing, path, callee, receiver, args);
}

export function holdsFrame(value: Value): boolean {
  if (value.tag !== "virtual") return false;
  return value.kind === "frame" || (value.kind === "closure" && value.parts.some(holdsFrame));
}

function isRecursive(path: Path, method: Method, receiver: Value): boolean {
  const self = receiver.tag === "constant" ? receiver.value : undefined;
  let call: InlinedCall | undefined = path.call;
  for (let level = 0; call !== undefined && level < RECURSION_HORIZON; level++) {
    const other = call.receiver.tag === "constant" ? call.receiver.value : undefined;
    if (call.method === method && other === self) return true;
    // A step to another node is no recursion, since the tree is finite.
    if (other !== self && other instanceof Node && !(self instanceof Node)) return false;
    call = call.caller;
  }
  return false;
}

function isWorthInlining(method: Method, receiver: Value, args: readonly Value[]): boolean {
  if (method.ir.alwaysInline && !method.hasLoop) return true;
  if (method.hasLoop || method.ir.code.length > MAX_HELPER_LENGTH) return false;
  if (method.isSmall || helpsFolding(receiver)) return true;
  return args.some(helpsFolding) || args.every((arg) => arg.tag === "constant");
}

function helpsFolding(value: Value): boolean {
  if (value.tag !== "constant") return value.tag === "virtual";
  return typeof value.value === "object" && value.value !== null;
}

function inlineOperation(
  printing: Printing,
  path: Path,
  callee: Constant,
  known: Callee,
  receiver: Value,
  args: readonly Value[],
): Result {
  const slow = path.fork();
  const slowPath = (path.slowPath = new SlowPath());
  const sizeLimit = Math.min(path.call.sizeLimit, printing.listing.size + OPERATION_SIZE);
  const outcomes = inline(printing, path, known, receiver, args, sizeLimit, args);
  for (const outcome of outcomes) outcome.slowPath = undefined;
  if (slowPath.jumps.length === 0) return outcomes;
  slow.jumps = slowPath.jumps;
  if (slowPath.isOnlyForMisses) printing.listing.statement(slow, "misses++;");
  return outcomes.concat(pathsOf(slow, printResidualCall(printing, slow, callee, receiver, args)));
}

/** The paths come back in the caller, still at the call. `kept` must outlive the callee's need. */
function inline(
  printing: Printing,
  path: Path,
  { method, captured }: Callee,
  receiver: Value,
  args: readonly Value[],
  sizeLimit: number,
  kept: readonly Value[] | undefined,
): Path[] {
  const { parameterCount, hasRest } = method.ir;
  const own = method.blankRegisters.slice();
  const fixed = hasRest ? parameterCount - 1 : parameterCount;
  own[0] = receiver;
  for (let index = 0; index < fixed && index < args.length; index++) own[index + 1] = args[index];
  if (hasRest) own[parameterCount] = newArray(printing, path, args.slice(fixed), args);
  for (let index = 0; index < captured.length; index++) {
    own[parameterCount + 1 + index] = captured[index];
  }

  const { call, registers, position, facts } = path;
  let { held } = call;
  const live = call.method.liveness.across(position);
  for (let index = 0; index < live.length; index++) held = hold(held, registers[live[index]]);
  if (kept !== undefined) for (const value of kept) held = hold(held, value);
  path.call = new InlinedCall(method, receiver, call, registers, position, held, facts, sizeLimit);
  path.registers = own;
  path.position = 0;

  const outcomes = printing.printMethod(printing, path);
  for (let index = 0; index < outcomes.length; index++) {
    const outcome = outcomes[index];
    outcome.call = call;
    outcome.registers = registers.slice();
    outcome.position = position;
  }
  return outcomes;
}

function hold(held: List<Value> | undefined, value: Value): List<Value> | undefined {
  const needsNothing =
    value.tag === "constant" ||
    (value.tag === "virtual" && (value.kind === "frame" || value.kind === "arguments"));
  return needsNothing || held?.first === value ? held : { first: value, rest: held };
}

function printResidualCall(
  printing: Printing,
  path: Path,
  callee: Value,
  receiver: Value,
  args: readonly Value[],
): Result {
  const origin = callee.tag === "variable" ? callee.origin : undefined;
  let effects = origin?.isLeaf ? Effects.Writes : Effects.Anything;
  let type: PrimitiveType | undefined;
  let access: string | undefined;
  if (callee.tag === "constant") {
    // A node may have another class by the time of the call, and another method of this name.
    const mayChange = isNode(receiver) && printing.catalog.calleeOf(callee) !== undefined;
    if (!mayChange) {
      effects = printing.catalog.effectsOfCalling(callee.value, false);
      type = resultType(printing, callee);
    }
    if (callee.methodName !== undefined) {
      access = textOfAccess(printing, path, new Constant(callee.methodName, 0, undefined, true));
    }
  } else if (origin?.receiver === receiver && origin.effects === printing.effects) {
    access = origin.access;
  }

  let text: string;
  if (
    effects === Effects.Anything &&
    printing.unwinds !== "never" &&
    maySuspend(callee, receiver, access)
  ) {
    const method =
      access === undefined
        ? textOf(printing, path, callee)
        : textOfHolder(printing, path, receiver) + access;
    const all = textOfAll(printing, path, [receiver, ...args]);
    text = `${printing.pool.refer(callSuspendably)}(stack, ${method}, ${all})`;
  } else if (access !== undefined) {
    text = `${textOfHolder(printing, path, receiver)}${access}(${textOfAll(printing, path, args)})`;
  } else if (receiver.tag === "constant" && isNamespace(receiver.value)) {
    text = `${textOfHolder(printing, path, callee)}(${textOfAll(printing, path, args)})`;
  } else {
    const all = textOfAll(printing, path, [receiver, ...args]);
    text = `${textOfHolder(printing, path, callee)}.call(${all})`;
  }
  return printResidual(printing, path, text, effects, type, "call");
}

/** With an `access`, the call goes by the method's name. Only a node changes its class. */
function maySuspend(callee: Value, receiver: Value, access: string | undefined): boolean {
  if (callee.tag === "constant") {
    if (suspendableBodyOf(callee.value) !== undefined) return true;
    if (!isNode(receiver)) return false;
  }
  if (access?.startsWith(".")) return mayMethodSuspend(access.slice(1));
  return access !== undefined || callee.tag !== "constant";
}

/** The functions of these objects make no use of their receiver. */
function isNamespace(receiver: unknown): boolean {
  return [undefined, Math, Number, Object, String].includes(receiver as undefined);
}

function resultType({ catalog }: Printing, callee: Constant): PrimitiveType | undefined {
  const found = lookupFunction(callee.value);
  if (found === undefined) return resultOfBuiltin(callee.value);
  return "ir" in found ? catalog.calleeOf(callee)?.method.resultType : found.gives;
}

export function printNew(
  printing: Printing,
  path: Path,
  callee: Value,
  args: readonly Value[],
): Result {
  const type =
    callee.tag === "constant" && typeof callee.value === "function"
      ? (callee.value as Class)
      : undefined;
  const fields = type && valueTypeFields(type);
  if (fields !== undefined) {
    return new Virtual(
      "box",
      fields.map((_, index) => args[index] ?? UNDEFINED),
      type!,
    );
  }
  const factory = factoryOf(type, args.length);
  const maker =
    factory === undefined
      ? `new ${textOfHolder(printing, path, callee)}`
      : printing.pool.bind(factory, () => `new${nameHint(type)}`);
  const text = `${maker}(${textOfAll(printing, path, args)})`;
  const effects = printing.catalog.effectsOfCalling(type, true);
  // Only a constructor that has IR is known to return its own object.
  const exact = printing.catalog.calleeOf(callee) === undefined ? undefined : type;
  if (effects === Effects.None && !path.isInsideTry) return printPure(printing, path, text, exact);
  return printResidual(printing, path, text, effects, exact);
}
