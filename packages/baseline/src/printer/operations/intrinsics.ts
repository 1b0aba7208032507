/** Functions that the printer does not look into, because it knows what they mean. */
import {
  Assumption,
  callIndirectly,
  CallSiteNode,
  callSuspendably,
  CallTarget,
  canUnwind,
  countIteration,
  depthOf,
  filledArray,
  Frame,
  inInterpreter,
  isCompilationConstant,
  isIndex,
  Meter,
  Node,
  noteManyShapes,
  prepareToStore,
  readStable,
  transferToInterpreter,
  transferToInterpreterAndInvalidate,
  ValueProfile,
  VARIADIC,
} from "perigord/runtime/internal";
import { Effects } from "../state/catalog";
import type { Path, Result } from "../state/path";
import type { Printing } from "../state/printing";
import { Constant, FALSE, isArray, TRUE, UNDEFINED, type Value, Variable } from "../state/values";
import { elementsOf, MAX_VIRTUAL_LENGTH, newArray, storeElement } from "./arrays";
import { textOfExit } from "./exits";
import { printPure, textOf, textOfAll } from "./expressions";
import { readSlot, writeSlot } from "./frames";
import { storeCaller, textOfTopping, WaitingCode } from "./guest-stack";
import { isArrayValue, isIndexValue } from "./operators";
import { Accessor, getProperty } from "./properties";
import { printResidual, printThrowing, requireInOperation, takeSlowPath } from "./residual";

/** Gives `undefined` to have the call treated like any other. */
export type Intrinsic = (
  printing: Printing,
  path: Path,
  receiver: Value,
  args: readonly Value[],
) => Result | undefined;

/**
 * An operation leaves what follows a transfer to its node, which also learns from it. Any other
 * method just goes on as the interpreter would, with less inlining.
 */
function transfer(printing: Printing, path: Path, isNewCase: boolean): Result {
  if (path.slowPath !== undefined) return takeSlowPath(printing, path, isNewCase);
  const isInOperation = path.call.sizeLimit !== Infinity;
  if (isNewCase && isInOperation) printing.listing.statement(path, "misses++;");
  path.transferredIn = path.call;
  return UNDEFINED;
}

const VALID: keyof Assumption = "valid";

function textOfValidity(printing: Printing, path: Path, assumption: Value): string {
  return `${textOf(printing, path, assumption)}.${VALID}`;
}

const isValid: Intrinsic = (printing, path, receiver) => {
  if (receiver.tag !== "constant") return undefined;
  const assumption = receiver.value as Assumption;
  if (printing.plan.trustsAssumptions || path.slowPath === undefined) {
    return printing.assume(assumption) ? TRUE : FALSE;
  }
  if (!assumption.isValid()) return FALSE;
  requireInOperation(printing, path, textOfValidity(printing, path, receiver), true);
  return TRUE;
};

const isValidNow: Intrinsic = (printing, path, receiver) => {
  if (receiver.tag === "constant" && !(receiver.value as Assumption).isValid()) return FALSE;
  return printPure(printing, path, textOfValidity(printing, path, receiver), "boolean");
};

const readIfStable: Intrinsic = (printing, path, _, [holder, key, assumption]) => {
  const isKnown =
    holder.tag === "constant" && key.tag === "constant" && assumption.tag === "constant";
  if (isKnown && printing.plan.trustsAssumptions) {
    const value = (holder.value as Record<string, unknown>)[key.value as string];
    if (value !== undefined && printing.assume(assumption.value as Assumption)) {
      return new Constant(value);
    }
  }
  const result = getProperty(printing, path, "get", holder, key);
  return result instanceof Accessor ? undefined : result;
};

/** A call of a guest function goes straight to its code, with the arguments as parameters. */
function callGuest(
  printing: Printing,
  path: Path,
  target: Value,
  args: Value,
  caller: Value = UNDEFINED,
): Result {
  const { pool, unit } = printing;
  const elements = elementsOf(path, args);
  const site = caller.tag === "constant" ? caller.value : undefined;
  const count = site instanceof CallSiteNode ? `${printing.counterOf(site)}++; ` : "";
  const known = target.tag === "constant" ? (target.value as CallTarget) : undefined;
  const isForeign = known !== undefined && known.root.context !== printing.context;
  if (elements === undefined || isForeign || !(site instanceof Node)) {
    const holder = textOf(printing, path, target);
    const rest = textOfAll(printing, path, [args, caller]);
    const text =
      printing.unwinds === "never"
        ? `${holder}.enter(${rest})`
        : `${pool.refer(callSuspendably)}(stack, ${holder}.enter, ${holder}, ${rest})`;
    const setUp = count + textOfTopping(printing, path);
    return printThrowing(printing, path, setUp, text, { effects: Effects.Anything, kind: "call" });
  }
  printing.callsGuest = true;
  const arity = Math.min(elements.length, VARIADIC);
  const callee =
    known === undefined
      ? `${textOf(printing, path, target)}.unitFor(${arity})`
      : pool.refer(known.unitFor(arity));
  const waiting = printing.plan.hasRealFrame
    ? site
    : new WaitingCode(unit.root, site, printing.callee);
  const rest = elements.length === 0 ? "" : `, ${textOfAll(printing, path, elements)}`;
  storeCaller(printing, path);
  const text = `${callee}.code(inner, ${pool.refer(waiting)}${rest})`;
  return printThrowing(printing, path, count, text, {
    effects: Effects.Anything,
    kind: "guest call",
  });
}

const count: Intrinsic = (printing, path, _, [loop]) => {
  if (loop.tag !== "constant") return UNDEFINED;
  printing.noteRound(loop.value as Node, path);
  const args = `misses, calls, ${textOf(printing, path, loop)}, ${printing.loopDepth - 1}`;
  const isDone = `--trips < 0 && (trips = code.countTrips(${args})) < 0`;
  printing.listing.statement(path, `if (${isDone}) { ${textOfExit(printing, path, "hot loop")} }`);
  return UNDEFINED;
};

/** It runs no guest code, and changes nothing but the meter. */
const step: Intrinsic = (printing, path, meter) =>
  printResidual(
    printing,
    path,
    `${textOf(printing, path, meter)}.step()`,
    Effects.Writes,
    "boolean",
  );

/** Only the optimizing compiler gains from a profile of values, so its tests are not worth inlining. */
const profileValue: Intrinsic = (printing, path, profile, [value = UNDEFINED]) => {
  if (profile.tag !== "constant") return undefined;
  if ((profile.value as ValueProfile<unknown>).isVarying()) return value;
  const text = `${textOf(printing, path, profile)}.profile(${textOf(printing, path, value)})`;
  return printResidual(printing, path, text, Effects.Writes);
};

function onFrame(intrinsic: Intrinsic): Intrinsic {
  return (printing, path, receiver, args) =>
    receiver === printing.frame ? intrinsic(printing, path, receiver, args) : undefined;
}

const fill: Intrinsic = (printing, path, _, [length, value = UNDEFINED]) => {
  if (length?.tag !== "constant" || typeof length.value !== "number") return undefined;
  if (length.value >>> 0 !== length.value || length.value > MAX_VIRTUAL_LENGTH) return undefined;
  return newArray(printing, path, filledArray(length.value, value));
};

const push: Intrinsic = (printing, path, array, args) => {
  if (array.tag !== "virtual" || !isArray(array)) return undefined;
  const length = elementsOf(path, array)?.length;
  if (args.length === 1 && storeElement(printing, path, array, length, args[0])) {
    return new Constant(length! + 1);
  }
  const text = `${textOf(printing, path, array)}.push(${textOfAll(printing, path, args)})`;
  return printResidual(printing, path, text, Effects.Writes, "number");
};

const slice: Intrinsic = (printing, path, array, args) => {
  const elements = elementsOf(path, array);
  const bounds = args.map((arg) => (arg.tag === "constant" ? arg.value : undefined));
  if (elements === undefined || bounds.some((bound) => typeof bound !== "number")) return undefined;
  return newArray(printing, path, elements.slice(...(bounds as number[])));
};

/** The depth of the guest stack, with the unit's own activation. */
const INNER_DEPTH = new Variable("inner", 0, "number");

const INTRINSICS: ReadonlyMap<unknown, Intrinsic> = new Map<unknown, Intrinsic>([
  [inInterpreter, () => FALSE],
  [canUnwind, ({ unwinds }) => (unwinds === "never" ? FALSE : TRUE)],
  [
    isCompilationConstant,
    (_printing, _path, _, [value]) => (value?.tag === "constant" ? TRUE : FALSE),
  ],
  [transferToInterpreter, (printing, path) => transfer(printing, path, false)],
  [transferToInterpreterAndInvalidate, (printing, path) => transfer(printing, path, true)],
  [isIndex, (_printing, path, _, [key = UNDEFINED]) => isIndexValue(path, key)],
  [prepareToStore, () => UNDEFINED],
  [noteManyShapes, () => UNDEFINED],
  [Assumption.prototype.isValid, isValid],
  [Assumption.prototype.isValidNow, isValidNow],
  [readStable, readIfStable],
  [
    CallTarget.prototype.enter,
    (printing, path, target, [args, caller]) => callGuest(printing, path, target, args, caller),
  ],
  [
    callIndirectly,
    (printing, path, _, [target, args, caller]) => callGuest(printing, path, target, args, caller),
  ],
  [countIteration, count],
  [depthOf, () => INNER_DEPTH],
  [Meter.prototype.step, step],
  [ValueProfile.prototype.profile, profileValue],
  [Frame.prototype.get, onFrame((printing, path, _, [slot]) => readSlot(printing, path, slot))],
  [
    Frame.prototype.set,
    onFrame(
      (printing, path, _, [slot, value = UNDEFINED]) => (
        writeSlot(printing, path, slot, value),
        UNDEFINED
      ),
    ),
  ],
  [Frame.prototype.release, onFrame(() => UNDEFINED)],
  [filledArray, fill],
  [Array.prototype.push, push],
  [Array.prototype.slice, slice],
  [Array.isArray, (_printing, path, _, [value = UNDEFINED]) => isArrayValue(path, value)],
]);

export function intrinsicOf(callee: Value): Intrinsic | undefined {
  return callee.tag === "constant" ? INTRINSICS.get(callee.value) : undefined;
}
