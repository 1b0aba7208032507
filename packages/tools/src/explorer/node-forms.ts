/** Puts what a node has learned into words. It calls no getter and no `toString` of a guest value. */
import { introspect, type SpecializationInfo } from "perigord/dsl";
import {
  Assumption,
  CallTarget,
  decoratedFields,
  DirectCallNode,
  Node,
  Shape,
} from "perigord/runtime/internal";
import { shorten } from "./limits";
import type { Knowledge, NodeForm, Specialization, State } from "./report";

const LONGEST_VALUE = 40;
const SHOWN_ELEMENTS = 6;
/** How many objects deep a value is spelled out. */
const DEPTH = 3;
const LARGEST_SHOWN_BIGINT = 10n ** BigInt(LONGEST_VALUE);

/** What every node has is no part of its state. */
const BASE_FIELDS = new Set(decoratedFields(Node.prototype).map(({ name }) => name));

/** `reported` is the state of a hand-written node, as far as its rewrites have told. */
export function formOf(node: Node, reported?: State): NodeForm {
  const info = introspect(node);
  return {
    name: node.getNodeName(),
    state: info?.state ?? reported,
    specializations: info?.specializations.map(describeSpecialization) ?? [],
    fields: learnedFields(node, DEPTH),
  };
}

export function knowledgeOf(node: Node): Knowledge {
  const info = introspect(node);
  const cases: string[] = [];
  const fields = learnedFields(node, DEPTH);
  for (const { name, isActive, entries } of info?.specializations ?? []) {
    if (isActive && entries.length === 0) cases.push(name);
    for (const values of entries.map(Object.entries)) {
      const keys = describeEntry(values.filter(([, value]) => tellsEntriesApart(value)));
      cases.push(keys === "" ? name : `${name}(${keys})`);
      fields.push(...values.flatMap(([key, value]) => profileFields(key, value, DEPTH)));
    }
  }
  return { state: info?.state, cases, fields };
}

function tellsEntriesApart(value: unknown): boolean {
  if (value instanceof Assumption) return !value.isValid();
  return !(value instanceof Node) && (!isProfile(value) || nameOf(value) !== undefined);
}

function describeSpecialization(info: SpecializationInfo): Specialization {
  return {
    name: info.name,
    status: info.isActive ? "active" : info.isExcluded ? "excluded" : "unused",
    entries: info.entries.map((entry) => describeEntry(Object.entries(entry))),
  };
}

function describeEntry(values: readonly [string, unknown][]): string {
  return values.map(([name, value]) => `${name}: ${describeValue(value, DEPTH)}`).join(", ");
}

/** The final fields that are set, and those of the profiles in the other fields. */
function learnedFields(object: object, depth: number): string[] {
  const decorated = decoratedFields(object);
  return Object.keys(object).flatMap((name) => {
    // Names with a `$` are the generated code's, and `introspect` has told them.
    if (depth === 0 || name.startsWith("$") || BASE_FIELDS.has(name)) return [];
    const value = ownValue(object, name);
    const role = decorated.find((field) => field.name === name)?.role;
    if (role === undefined) return profileFields(name, value, depth);
    if (role !== "final" || value === undefined || value === false || value === 0) return [];
    if (value === true) return [name];
    return linksOf(value).map((link) => `${name}: ${describeValue(link, depth - 1)}`);
  });
}

/** Hand-written caches are often lists, linked by `next`. Any other value is a list of one. */
function linksOf(first: unknown): unknown[] {
  const links = [first];
  for (let link = first; links.length < SHOWN_ELEMENTS; links.push(link)) {
    link = link instanceof Object ? ownValue(link, "next") : undefined;
    if (!(link instanceof Object) || link.constructor !== first!.constructor) break;
  }
  return links;
}

/** Any object but a node that has final fields. */
function isProfile(value: unknown): value is object {
  if (typeof value !== "object" || value === null || value instanceof Node) return false;
  return decoratedFields(value).length > 0;
}

function profileFields(name: string, value: unknown, depth: number): string[] {
  return isProfile(value) ? learnedFields(value, depth - 1).map((each) => `${name}.${each}`) : [];
}

function describeValue(value: unknown, depth: number): string {
  switch (typeof value) {
    case "string":
      return JSON.stringify(shorten(value, LONGEST_VALUE));
    case "bigint":
      return value < LARGEST_SHOWN_BIGINT && -value < LARGEST_SHOWN_BIGINT ? `${value}n` : "bigint";
    case "function":
      return nameOf(value) ?? "function";
    case "object":
      return value === null ? "null" : describeObject(value, depth);
    default:
      return Object.is(value, -0) ? "-0" : String(value);
  }
}

function describeObject(object: object, depth: number): string {
  const list = (values: readonly unknown[]): string => {
    const shown = values.slice(0, depth === 0 ? 0 : SHOWN_ELEMENTS);
    const rest = values.length > shown.length ? ["..."] : [];
    return [...shown.map((value) => describeValue(value, depth - 1)), ...rest].join(", ");
  };
  if (Array.isArray(object)) return `[${list(object)}]`;
  if (object instanceof Shape) return `Shape {${list(object.fields().map(({ key }) => key))}}`;
  if (object instanceof Assumption) return object.isValid() ? "holds" : "broken";
  if (object instanceof DirectCallNode) return `calls ${nameOf(object.target.root)}`;
  if (object instanceof Node) return object.getNodeName();
  if (object instanceof CallTarget) return `CallTarget ${nameOf(object.root)}`;

  const parts = [nameOf(Object.getPrototypeOf(object)?.constructor ?? Object), nameOf(object)];
  if (depth > 0 && Object.hasOwn(object, "key")) parts.push(list([ownValue(object, "key")]));
  const fields = isProfile(object) ? learnedFields(object, depth) : [];
  if (fields.length > 0) parts.push(`{${fields.join(", ")}}`);
  return parts.filter(Boolean).join(" ");
}

function nameOf(object: object): string | undefined {
  const name = ownValue(object, "name");
  return typeof name === "string" ? shorten(name, LONGEST_VALUE) : undefined;
}

function ownValue(object: object, key: string): unknown {
  return Object.getOwnPropertyDescriptor(object, key)?.value;
}
