/**
 * The bookkeeping that all generated nodes share, none of it on a fast path.
 *
 * A node's state is a few bits per specialization, and an array of cache entries for each one that
 * has caches. After a change the node takes the class whose `execute` tests just what is active:
 *
 *     AddNodeGen --1 + 2--> AddNode_addInt --"a" + 2--> AddNodePolymorphic
 *
 * Arrays of entries are replaced, never changed, because a method of an earlier state may still be
 * running further up the stack.
 */
import { Node } from "perigord/runtime/internal";
import { type AnyClass, publishDeclarations } from "./declarations";

const NODE_STATES = ["uninitialized", "specialized", "polymorphic", "generic"] as const;
export type NodeState = (typeof NODE_STATES)[number];

/** The lowest bits of `$state` hold the index of the node's `NodeState`. */
const STATE_MASK = 0b11;
/** For generated code: the next bit says that the node has met values which it does not accept. */
export const HAS_MISSED = 0b100;
export const RESERVED_STATE_BITS = 3;

/** How generated code describes a specialization, or the fallback. */
export interface SpecializationLayout {
  readonly name: string;
  /** The field that holds its bits, if not `$state`. */
  readonly word?: string;
  readonly active: number;
  readonly excluded?: number;
  /** The class of a node in which nothing else is active. */
  readonly alone?: AnyClass;
  /** The field that holds its cache entries, and the names of an entry's values. */
  readonly cache?: { readonly field: string; readonly values: readonly string[] };
  /** All that it replaces, directly or not. */
  readonly replaces?: readonly string[];
  /** It is the fallback, or it replaces a cache. */
  readonly isGeneric?: boolean;
}

export interface SpecializationInfo {
  readonly name: string;
  readonly isActive: boolean;
  readonly isExcluded: boolean;
  /** The cached values of each entry, by parameter name. */
  readonly entries: readonly Readonly<Record<string, unknown>>[];
}

export interface NodeInfo {
  readonly state: NodeState;
  /** In the order in which they are tried. The fallback, if there is one, is last. */
  readonly specializations: readonly SpecializationInfo[];
}

type Words = Record<string, number>;
type Entry = Readonly<Record<string, unknown>>;
type Caches = Record<string, readonly object[]>;

/** For generated code. It has held an object, so to V8 it is of one kind with the other arrays. */
export const NO_ENTRIES = [{}].slice(1) as never[];

const STATES = Symbol("states");

/** For generated code: the states of one node class, and the moves between them. */
export class NodeStates {
  private readonly byName = new Map<string, SpecializationLayout>();

  constructor(
    private readonly uninitialized: AnyClass,
    private readonly polymorphic: AnyClass | undefined,
    private readonly specializations: readonly SpecializationLayout[],
  ) {
    for (const layout of specializations) this.byName.set(layout.name, layout);
    Object.defineProperty(uninitialized, STATES, { value: this });
    publishDeclarations(uninitialized);
  }

  /** Makes a specialization active, also for the source types in `seen` and with a new entry. */
  activate(node: Node, name: string, seen: number = 0, entry?: object): void {
    const layout = this.byName.get(name)!;
    // A guard or a cache may have run this node again, and excluded the specialization meanwhile.
    if (isExcluded(node, layout)) return;
    const before = bitsOf(node, layout);
    const after = before | layout.active | seen;
    const prototype: unknown = Object.getPrototypeOf(node);
    if (entry !== undefined) setEntries(node, layout, [...entriesOf(node, layout), entry]);
    setBits(node, layout, after);
    // These run even if the bits were set: a stack overflow may have stopped the last attempt here.
    for (const replaced of layout.replaces ?? []) drop(node, this.byName.get(replaced)!, true);
    this.rewrite(node, stateIndexOf(node));
    if (after === before && entry === undefined && prototype === Object.getPrototypeOf(node))
      return;
    const state = NODE_STATES[stateIndexOf(node)];
    node.reportNewCase(() => `${state}: ${this.activeNames(node).join(", ")}`, state);
  }

  /** Drops a specialization for good. */
  exclude(node: Node, name: string): void {
    const layout = this.byName.get(name)!;
    if (isExcluded(node, layout)) return;
    drop(node, layout, true);
    this.rewrite(node, stateIndexOf(node));
    node.reportNewCase(() => `excluded: ${name}`);
  }

  /** Keeps only the entries in `valid`. With none left the specialization becomes inactive. */
  retain(node: Node, name: string, valid: readonly object[]): void {
    const layout = this.byName.get(name)!;
    if (!isActive(node, layout)) return;
    if (valid.length === 0) drop(node, layout, false);
    else if (valid.length < entriesOf(node, layout).length) setEntries(node, layout, valid);
    else return;
    this.rewrite(node, 0);
    node.reportNewCase(() => `invalidated: ${name}`);
  }

  /** Adopts cached nodes ahead of their entry, so that a guard or a later cache can run them. */
  adopt(node: Node, cachedValue: unknown): void {
    for (const child of [cachedValue].flat()) if (child instanceof Node) node.insertCached(child);
  }

  describe(node: Node): NodeInfo {
    return {
      state: NODE_STATES[stateIndexOf(node)],
      specializations: this.specializations.map((layout) => ({
        name: layout.name,
        isActive: isActive(node, layout),
        isExcluded: isExcluded(node, layout),
        entries: entriesOf(node, layout).map((entry) =>
          Object.fromEntries(layout.cache!.values.map((name) => [name, entryValue(entry, name)])),
        ),
      })),
    };
  }

  private activeNames(node: Node): string[] {
    return this.specializations.filter((layout) => isActive(node, layout)).map(({ name }) => name);
  }

  /** Gives the node the class for what is active, and a state no earlier than `lowestState`. */
  private rewrite(node: Node, lowestState: number): void {
    let cases = 0;
    let isGeneric = false;
    let alone: AnyClass | undefined;
    for (let index = 0; index < this.specializations.length; index++) {
      const layout = this.specializations[index];
      if (!isActive(node, layout)) continue;
      cases += entriesOf(node, layout).length || 1;
      isGeneric ||= layout.isGeneric === true;
      alone = cases === 1 ? layout.alone : undefined;
    }
    const state = isGeneric ? 3 : Math.min(cases, 2);
    const words = node as unknown as Words;
    words.$state = (words.$state & ~STATE_MASK) | Math.max(state, lowestState);
    const next = cases === 0 ? this.uninitialized : (alone ?? this.polymorphic!);
    Object.setPrototypeOf(node, next.prototype);
  }
}

/** The state of a generated node; `undefined` for a hand-written node or an uncached instance. */
export function introspect(node: Node): NodeInfo | undefined {
  return (node.constructor as { [STATES]?: NodeStates })[STATES]?.describe(node);
}

/** For generated code: the field of a cache entry that holds a parameter's value. */
export function entryField(parameter: string): string {
  // An entry may be a node, whose own members a parameter's name must not hide.
  return `$${parameter}`;
}

function entryValue(entry: object, parameter: string): unknown {
  return (entry as Entry)[entryField(parameter)];
}

function stateIndexOf(node: Node): number {
  return (node as unknown as Words).$state & STATE_MASK;
}

function bitsOf(node: Node, layout: SpecializationLayout): number {
  return (node as unknown as Words)[layout.word ?? "$state"];
}

function setBits(node: Node, layout: SpecializationLayout, bits: number): void {
  (node as unknown as Words)[layout.word ?? "$state"] = bits;
}

function isActive(node: Node, layout: SpecializationLayout): boolean {
  return (bitsOf(node, layout) & layout.active) !== 0;
}

function isExcluded(node: Node, layout: SpecializationLayout): boolean {
  return (bitsOf(node, layout) & (layout.excluded ?? 0)) !== 0;
}

function entriesOf(node: Node, { cache }: SpecializationLayout): readonly object[] {
  return cache === undefined ? NO_ENTRIES : (node as unknown as Caches)[cache.field];
}

function setEntries(node: Node, layout: SpecializationLayout, entries: readonly object[]): void {
  for (const entry of entries) {
    if (entry instanceof Node && entry.getParent() !== node) node.insertCached(entry);
  }
  // Last, so that a stack overflow leaves no entry in use that has not been adopted.
  (node as unknown as Caches)[layout.cache!.field] = entries;
}

function drop(node: Node, layout: SpecializationLayout, forGood: boolean): void {
  setBits(node, layout, (bitsOf(node, layout) & ~layout.active) | (forGood ? layout.excluded! : 0));
  if (layout.cache !== undefined) setEntries(node, layout, NO_ENTRIES);
}
