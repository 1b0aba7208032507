/**
 * Going through an object's properties. A position is a number, so a traversal allocates nothing.
 * Positions survive changing and removing properties, but not adding one.
 *
 *     elements 0, 1, 2, ...      fields -2, -3, ...      the dictionary -2048, -2049, ...
 */
import { Node } from "../nodes/node";
import { ConditionProfile } from "../speculation/profiles";
import type { Dictionary } from "./dictionary";
import type { DynamicObject } from "./dynamic-object";
import { capacityOf, elementAt, isIndex, skipHoles } from "./elements";
import type { Shape } from "./shape";

/** The position before an object's first property, and after its last. */
export const NO_POSITION = -1;
const FIRST_FIELD = -2;
const FIRST_PLACE = -2048;

/** The node loads the object's parts itself: it meets few hidden classes, and the helpers all. */
export class TraversalNode<V> extends Node {
  private readonly elements = new ConditionProfile();

  positionAfter(object: DynamicObject<V>, position: number): number {
    const isElement = position >= NO_POSITION && object.values[position + 1] !== undefined;
    return isElement
      ? position + 1
      : positionAfter(object, object.shape, object.dictionary, position);
  }

  /** The position of a key that is present, or was when the traversal reached it. */
  positionOf(object: DynamicObject<V>, key: unknown): number {
    return positionOf(object, object.shape, object.dictionary, key);
  }

  keyAt(object: DynamicObject<V>, position: number): unknown {
    return this.elements.profile(position >= 0)
      ? position
      : keyAt(object.shape, object.dictionary, position);
  }

  valueAt(object: DynamicObject<V>, position: number): V | undefined {
    const element = this.elements.profile(position >= 0) ? object.values[position] : undefined;
    return element !== undefined
      ? element
      : valueAt(object, object.shape, object.dictionary, position);
  }
}

/** @Leaf */
export function positionAfter<V>(
  object: DynamicObject<V>,
  shape: Shape,
  dictionary: Dictionary<V> | undefined,
  position: number,
): number {
  if (position >= NO_POSITION) {
    const index = skipHoles(object, position + 1);
    if (index < capacityOf(object)) return index;
    position = FIRST_FIELD + 1;
  }
  if (position > FIRST_PLACE) {
    for (const fields = shape.fields(); FIRST_FIELD - --position < fields.length;) {
      if (fields[FIRST_FIELD - position].readFrom(object) !== undefined) return position;
    }
    position = FIRST_PLACE + 1;
  }
  while (dictionary !== undefined && FIRST_PLACE - --position < dictionary.length) {
    if (dictionary.valueAt(FIRST_PLACE - position) !== undefined) return position;
  }
  return NO_POSITION;
}

/** @Leaf */
export function positionOf<V>(
  object: DynamicObject<V>,
  shape: Shape,
  dictionary: Dictionary<V> | undefined,
  key: unknown,
): number {
  if (isIndex(key) && key < capacityOf(object)) return key;
  if (typeof key === "string" && dictionary?.holdsNames !== true) {
    const rank = shape.fields().findIndex((field) => field.key === key);
    return rank < 0 ? NO_POSITION : FIRST_FIELD - rank;
  }
  const place = dictionary?.placeOf(key);
  return place === undefined ? NO_POSITION : FIRST_PLACE - place;
}

/** @Leaf */
export function keyAt(
  shape: Shape,
  dictionary: Dictionary<unknown> | undefined,
  position: number,
): unknown {
  if (position >= 0) return position;
  return position > FIRST_PLACE
    ? shape.fields()[FIRST_FIELD - position].key
    : dictionary!.keyAt(FIRST_PLACE - position);
}

/** @Leaf */
export function valueAt<V>(
  object: DynamicObject<V>,
  shape: Shape,
  dictionary: Dictionary<V> | undefined,
  position: number,
): V | undefined {
  if (position >= 0) return elementAt(object, position);
  return position > FIRST_PLACE
    ? shape.fields()[FIRST_FIELD - position].readFrom(object)
    : dictionary!.valueAt(FIRST_PLACE - position);
}
