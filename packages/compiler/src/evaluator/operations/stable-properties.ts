/** Mutable properties of constants, which fold for as long as an assumption holds. */
import type { Assumption, DynamicObject, Field } from "perigord/runtime/internal";
import { Constant } from "../../graph/graph";
import { FALSE, TRUE, UNDEFINED } from "../state/values";
import { ensureValid } from "./branches";
import { learnNotNullish } from "./exceptions";
import type { Intrinsic } from "./intrinsics";
import { Accessor } from "./members";
import { getProperty } from "./properties";

export const readIfStable: Intrinsic = (state, _, [given, key, assumption]) => {
  const holder = state.resolve(given);
  if (holder.tag === "constant" && key.tag === "constant" && assumption.tag === "constant") {
    const value = (holder.value as Record<string, unknown>)[key.value as string];
    if (value !== undefined && state.evaluation.assume(assumption.value as Assumption, state)) {
      ensureValid(state);
      return new Constant(value);
    }
  }
  learnNotNullish(state, given);
  const result = getProperty(state, "get", given, key);
  return result instanceof Accessor ? undefined : result;
};

export const knowsToLack: Intrinsic = (state, _, [given, known]) => {
  const object = state.resolve(given);
  if (object.tag !== "constant" || known.tag !== "constant") return FALSE;
  const field = known.value as Field;
  const { shape } = object.value as DynamicObject<unknown>;
  // An object may move its fields to a dictionary, and get the key there.
  const assumptions = [field.neverInDictionary, shape.assumeLacking(field)];
  if (!assumptions.every((assumption) => assumption.isValid())) return FALSE;
  for (const assumption of assumptions) state.evaluation.assume(assumption);
  ensureValid(state);
  return TRUE;
};

export const knowsEntry: Intrinsic = (state, _, [given, known]) => {
  const object = state.resolve(given);
  if (object.tag !== "constant" || known.tag !== "constant") return UNDEFINED;
  const { key, neverReplaced } = known.value as Field;
  const { dictionary } = object.value as DynamicObject<unknown>;
  const value = dictionary?.isNamespace ? dictionary.get(key) : undefined;
  if (value === undefined || !state.evaluation.assume(neverReplaced)) return UNDEFINED;
  ensureValid(state);
  return new Constant(value);
};
