/**
 * Types as run-time checks see them: by name and ancestry, never by structure.
 *
 * A type is a union of members, and a member is the set of traits that all its values have. One
 * member covers another if it asks for no trait that the other lacks.
 *
 *     unknown   {}                        3     {typeof number, = 3}
 *     number    {typeof number}           Dog   {typeof object, class Animal, class Dog}
 *     int       {typeof number, brand}
 */
import type { Code } from "./code";

export type Traits = ReadonlySet<string>;
export type NominalType = readonly Traits[];

export interface TypeInfo {
  readonly members: NominalType;
  /** How generated code writes it. */
  readonly code: Code;
  /** How messages write it. */
  readonly text: string;
}

function memberCovers(general: Traits, specific: Traits): boolean {
  for (const trait of general) if (!specific.has(trait)) return false;
  return true;
}

export function covers(general: NominalType, specific: NominalType): boolean {
  return specific.every((member) => general.some((each) => memberCovers(each, member)));
}

/** A value has one `typeof`, one identity and one line of ancestors. */
const EXCLUSIVE_TRAITS = ["typeof ", "= ", "class "];

/** False only if no value can have both types. */
export function mayOverlap(first: NominalType, second: NominalType): boolean {
  const agree = (a: Traits, b: Traits): boolean =>
    EXCLUSIVE_TRAITS.every((prefix) => {
      const [ofA, ofB] = [a, b].map((all) => new Set([...all].filter((t) => t.startsWith(prefix))));
      return memberCovers(ofA, ofB) || memberCovers(ofB, ofA);
    });
  return first.some((a) => second.some((b) => agree(a, b)));
}

export function isTop(type: NominalType): boolean {
  return type.some((member) => member.size === 0);
}

/** Whether it has a member, such as an interface, that is neither a primitive nor a class. */
export function isStructural(type: NominalType): boolean {
  return type.some((member) => ![...member].some((trait) => trait.startsWith("typeof ")));
}

export const ARRAY: NominalType = [new Set(["typeof object", "class Array"])];
export const UNDEFINED: NominalType = [new Set(["typeof undefined"])];
