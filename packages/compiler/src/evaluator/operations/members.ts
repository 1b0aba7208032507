/** What a class says about a property of its instances. The answers are kept: classes do not change. */
import { decoratedFields, type FieldInfo } from "perigord/runtime/internal";
import { Constant } from "../../graph/graph";
import { isReadonlyField, lookupFunction } from "perigord/ir";
import type { State } from "../state/state";

export type Key = string | number | symbol;

/** A getter or a setter that an access turned out to be a call of. */
export class Accessor {
  constructor(readonly callee: Constant) {}
}

export interface Member {
  /** Whether the prototype chain has the property. */
  readonly isInherited: boolean;
  /** A method, or a getter that is worth calling as one. The standard library's stay loads. */
  readonly reader: Constant | Accessor | undefined;
  readonly setter: Accessor | undefined;
  readonly field: FieldInfo | undefined;
  readonly isReadonly: boolean;
}

const NO_MEMBER: Member = {
  isInherited: false,
  reader: undefined,
  setter: undefined,
  field: undefined,
  isReadonly: false,
};

/** Keys can come from a guest, so there is a bound on what is kept. */
const MAX_KEPT_MEMBERS = 1024;

function newMemberCache(): Map<Key, Member> {
  return new Map();
}

export function memberOf(state: State, prototype: object | null | undefined, name: Key): Member {
  if (prototype === undefined || prototype === null || typeof name === "number") return NO_MEMBER;
  const known = state.evaluation.catalog.recall(newMemberCache, prototype);
  let member = known.get(name);
  if (member === undefined) {
    member = findMember(prototype, name);
    if (known.size < MAX_KEPT_MEMBERS) known.set(name, member);
  }
  return member;
}

function findMember(prototype: object, name: string | symbol): Member {
  let property: PropertyDescriptor | undefined;
  for (
    let owner = prototype;
    owner !== null && property === undefined;
    owner = Object.getPrototypeOf(owner)
  ) {
    property = Object.getOwnPropertyDescriptor(owner, name);
  }
  return {
    isInherited: property !== undefined,
    reader: readerOf(property),
    setter: property?.set === undefined ? undefined : new Accessor(new Constant(property.set)),
    field: decoratedFields(prototype).find((field) => field.name === name),
    isReadonly: typeof name === "string" && isReadonlyField(prototype, name),
  };
}

export function readerOf(
  property: PropertyDescriptor | undefined,
): Constant | Accessor | undefined {
  if (typeof property?.value === "function") return new Constant(property.value);
  const isKnown = property?.get !== undefined && lookupFunction(property.get) !== undefined;
  return isKnown ? new Accessor(new Constant(property.get)) : undefined;
}
