/** The rules of the DSL, followed directly and slowly, for a random node. */
import type { Assumption } from "perigord";
import type { RandomNode, RandomSpecialization } from "./random-nodes";

export interface World {
  show(value: unknown): string;
  coin(salt: number, x: unknown, y: unknown): boolean;
  world: { stable: Assumption };
  quiet: Assumption;
}

interface Entry {
  key: string | undefined;
  stable: Assumption | undefined;
}

interface State {
  /** A specialization without caches has one entry while it is active. */
  entries: Entry[];
  isExcluded: boolean;
  seen: string[];
}

const isCelsius = (value: unknown) => typeof value === "object" && value !== null;

const TESTS: Record<string, (value: unknown) => boolean> = {
  int: Number.isInteger,
  number: (value) => typeof value === "number",
  bigint: (value) => typeof value === "bigint" || Number.isInteger(value) || isCelsius(value),
  string: (value) => typeof value === "string",
  "int | string": (value) => Number.isInteger(value) || typeof value === "string",
  '"a"': (value) => value === "a",
  Celsius: isCelsius,
  unknown: () => true,
};

export class Model {
  private readonly ordered: RandomSpecialization[];
  private readonly states = new Map<string, State>();

  constructor(
    private readonly node: RandomNode,
    private readonly world: World,
    original?: Model,
  ) {
    this.ordered = node.specializations.toSorted((a, b) => (a.order ?? 99) - (b.order ?? 99));
    for (const { name } of this.ordered) {
      this.states.set(name, {
        entries: [],
        isExcluded: false,
        seen: [],
        ...original?.states.get(name),
      });
    }
  }

  copy() {
    return new Model(this.node, this.world, this);
  }

  /** For each specialization: whether it is excluded, and the keys of its entries. */
  summary() {
    return [...this.states].map(([name, { isExcluded, entries }]) => [
      name,
      isExcluded,
      entries.map(({ key }) => key),
    ]);
  }

  /** Looks at the active specializations, and only then, or if told to, at all of them. */
  execute(values: unknown[], startsWithMiss: boolean): string {
    for (const each of this.ordered) {
      const state = this.states.get(each.name)!;
      state.entries = state.entries.filter(({ stable }) => stable?.isValid() ?? true);
    }
    for (const isMiss of startsWithMiss ? [true] : [false, true]) {
      for (const each of this.ordered) {
        const result = this.attempt(each, values, isMiss);
        if (result === "threw") return this.execute(values, true);
        if (result !== undefined) return result;
      }
    }
    return this.node.hasFallback
      ? `fallback(${values.map(this.world.show).join(", ")})`
      : "unsupported";
  }

  private attempt(each: RandomSpecialization, values: unknown[], isMiss: boolean) {
    const { show, coin } = this.world;
    const state = this.states.get(each.name)!;
    if (state.isExcluded || !values.every((value, i) => TESTS[each.types[i]](value))) return;
    const sources = values.flatMap((value, i) =>
      each.types[i] === "bigint" ? [`${i} ${typeof value}`] : [],
    );
    if (!isMiss && !sources.every((source) => state.seen.includes(source))) return;
    const [x, y] = values.map((value, i) =>
      each.types[i] === "bigint" ? BigInt((value as { degrees: number }).degrees ?? value) : value,
    );
    if (!each.guards.every(({ salt, form }) => coin(salt, x, y) !== (form === "negated"))) return;

    let entry = state.entries.find(({ key }) => each.cache !== "keyed" || key === show(x));
    if (entry === undefined) {
      const stable = { none: undefined, node: this.world.quiet, cached: this.world.world.stable }[
        each.assumption
      ];
      const hasRoom = state.entries.length < (each.limit ?? 3);
      const isAbsent = each.cache === "if present" && !coin(9, x, y);
      if (!isMiss || !hasRoom || isAbsent || stable?.isValid() === false) return;
      entry = { key: each.cache === "none" ? undefined : show(x), stable };
      state.entries = [...state.entries, entry];
      each.replaces.forEach((name) => this.exclude(name, true));
    }
    state.seen = [...state.seen, ...sources];
    if (each.throws && !coin(7, x, y) && coin(8, x, y)) {
      this.exclude(each.name, false);
      return "threw";
    }
    return `${each.name}(${show(x)}, ${show(y)})${entry.key === undefined ? "" : ` ${entry.key}`}`;
  }

  private exclude(name: string, withReplaced: boolean) {
    Object.assign(this.states.get(name)!, { isExcluded: true, entries: [] });
    if (!withReplaced) return;
    for (const next of this.ordered.find((each) => each.name === name)!.replaces)
      this.exclude(next, true);
  }
}
