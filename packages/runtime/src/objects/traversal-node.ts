import { Node } from "../nodes/node";
import { ConditionProfile } from "../speculation/profiles";
import type { DynamicObject } from "./dynamic-object";

/** Steps through an object's properties as its own methods do, but takes the elements inline. */
export class TraversalNode<V> extends Node {
  private readonly elements = new ConditionProfile();

  positionAfter(object: DynamicObject<V>, position: number): number {
    const isElement = position >= -1 && object.values[position + 1] !== undefined;
    return isElement ? position + 1 : object.positionAfter(position);
  }

  keyAt(object: DynamicObject<V>, position: number): unknown {
    return this.elements.profile(position >= 0) ? position : object.keyAt(position);
  }

  valueAt(object: DynamicObject<V>, position: number): V | undefined {
    const element = this.elements.profile(position >= 0) ? object.values[position] : undefined;
    return element !== undefined ? element : object.valueAt(position);
  }
}
