/**
 * Lets threads index the host's own lists: of rows, of records, or of too few numbers to be unboxed.
 * Nothing in the loop can change those, so an instruction on an entry is run on the host for every
 * entry. What comes of that decides what the kernel does:
 *
 *     row = load list i               an entry for each i
 *     test row Record                 true for all but the holes: i >= 1 && i <= n
 *     load row "shape"                the same for all: decided
 *     load row "weight"               numbers, which are copied to an array: weights[i]
 *     load (load row "elements") j    the rows are packed into a matrix: matrix[i * pitch + j]
 */
import type { Instruction } from "perigord/compiler";
import { Refusal } from "perigord/ptx-offload/loops";
import { Float64NumericArray, type NumericArray } from "perigord/runtime/internal";
import { type Binding, Chosen, constant, Restart, Uniform } from "./bindings";
import type { KernelBuilder } from "./builder";
import { Elements, evaluateForEach, MISSING } from "./host-values";
import type { ValueId } from "./kernel";
import { Matrix } from "./matrix";

const MAX_ENTRIES = 2 ** 25;

/** This refusal usually comes from a rare path, as where an array of numbers has a hole. */
export const NO_SUCH_ELEMENT = new Refusal("it reads an element that is not there");

type Entries = readonly unknown[];
type Interval = readonly [first: number, last: number];

/** Keeps a loop's copied numbers, so that those that have not changed stay where kernels run. */
export class Copies {
  private readonly kept: { numbers: Float64Array; array: NumericArray }[] = [];

  arrayFor(ordinal: number, numbers: Float64Array): NumericArray {
    const old = this.kept[ordinal];
    if (old && Buffer.from(old.numbers.buffer).equals(Buffer.from(numbers.buffer)))
      return old.array;
    const array = new Float64NumericArray(numbers.length);
    array.elements.set(numbers);
    this.kept[ordinal] = { numbers, array };
    return array;
  }
}

export class HostLists {
  /** For each list, what has been worked out from it. Equal keys give equal results. */
  private readonly known = new Map<Entries, { key: unknown[]; result: unknown }[]>();
  private readonly sizes = new Map<number, Uniform>();
  private copyCount = 0;

  constructor(
    private readonly builder: KernelBuilder,
    private readonly copies: Copies,
  ) {}

  /** Gives nothing for an instruction that uses neither a list nor an entry. */
  translate(instruction: Instruction, inputs: Binding[]): Binding | undefined {
    const { operation, operator, tested } = instruction;
    const [first, second, value] = inputs;
    const hasOwnIndex = operation === "load" && !(second instanceof Uniform);
    if (hasOwnIndex && first instanceof Uniform && Array.isArray(first.value)) {
      const list: Entries = first.value;
      if (list.length === 0) throw NO_SUCH_ELEMENT;
      if (list.length > MAX_ENTRIES) throw new Refusal("a list is too long");
      const entries = this.once(list, ["entries"], () => [...list, undefined]);
      return this.choose(entries, this.natural(second));
    }
    const position = inputs.findIndex((input) => input instanceof Chosen);
    if (position < 0 || operation === "new") return undefined;
    const chosen = inputs[position] as Chosen;
    const { entries } = chosen;
    const isIndexed = position === 0 && /^(load|store)$/.test(operation);
    if (isIndexed && this.builder.typeOf(second) === "number") {
      const holdsRows = entries.find((entry) => entry !== MISSING) instanceof Elements;
      if (holdsRows) return this.matrixElement(chosen, second, value);
      if (hasOwnIndex) return this.innerEntry(chosen, this.natural(second));
    }
    if (operation === "store")
      throw new Refusal("it writes to something other than a numeric array");
    if (!inputs.every((input, index) => index === position || input instanceof Uniform))
      throw new Refusal("it does more with an object than read it");
    const operands = inputs.map((input) => (input instanceof Uniform ? input.value : undefined));
    const key = [operation, operator, tested?.kinds, tested?.class, tested?.exact, position];
    const results = this.once(entries, [...key, ...operands], () =>
      evaluateForEach(instruction, operands, position, entries),
    );
    return this.choose(results, chosen.index);
  }

  private natural(index: Binding): ValueId {
    const { builder } = this;
    builder.check(builder.call("isInteger", index));
    builder.check(builder.call(">=", index, constant(0)));
    return builder.toValue(index);
  }

  /** Gives the simplest binding for the entry at an index. */
  private choose(entries: Entries, index: ValueId): Binding {
    const { sample, isUniform, types } = this.once(entries, ["survey"], () => survey(entries));
    if (sample === MISSING) throw NO_SUCH_ELEMENT;
    if (types.has("missing")) this.require(entries, index, "present", (entry) => entry !== MISSING);
    if (isUniform) return this.once(entries, ["uniform"], () => new Uniform(sample));
    const hasOnly = (...some: string[]): boolean =>
      [...types].every((type) => type === "missing" || some.includes(type));
    if (hasOnly("boolean")) return this.holds(entries, index, "true", (entry) => entry === true);
    if (!hasOnly("number", "undefined")) return new Chosen(entries, index);
    const array = this.copy(entries, "numbers", (entry) =>
      typeof entry === "number" ? entry : NaN,
    );
    const number = this.builder.element(array, this.clamp(index, entries.length));
    return types.has("undefined") ? this.builder.unlessHole(number) : number;
  }

  /** `lists[i][j]`, where the inner lists are the host's too. */
  private innerEntry({ entries, index }: Chosen, inner: ValueId): Binding {
    const { builder } = this;
    const { flat, width } = this.once(entries, ["flat"], () => flatten(entries));
    if (width === 1) throw NO_SUCH_ELEMENT;
    const start = builder.call("*", this.clamp(index, entries.length), this.size(width));
    const at = builder.call("+", start, this.clamp(inner, width));
    if (!(flat instanceof Float64Array)) return this.choose(flat, at);
    const array = this.once(entries, ["flat array"], () => this.share(flat));
    return builder.unlessHole(builder.element(array, at));
  }

  private matrixElement({ entries, index }: Chosen, column: Binding, value?: Binding): ValueId {
    const { builder } = this;
    const { matrix, lengths } = this.once(entries, ["matrix"], () => {
      const rows = entries.map((entry) => (entry instanceof Elements ? entry.array : undefined));
      const matrix = Matrix.find(rows);
      if (matrix !== undefined)
        return { matrix, lengths: rows.map((row) => row?.length ?? MISSING) };
      Matrix.pack(rows);
      // The kernel may already use one of the rows where it was before.
      throw new Restart();
    });
    builder.check(builder.call("isInteger", column));
    builder.checkIndex(column, this.choose(lengths, index));
    builder.check(builder.call("<", column, this.size(matrix.pitch)));
    const at = builder.call("+", builder.call("*", index, this.size(matrix.pitch)), column);
    builder.checkIndex(at, this.size(matrix.length));
    return builder.element(builder.share(matrix), at, value);
  }

  /** Fails the threads whose entry does not pass the test. */
  private require(entries: Entries, index: ValueId, name: string, test: Test): void {
    const { builder } = this;
    const interval = this.once(entries, ["interval", name], () => intervalWhere(entries, test));
    if (interval === undefined) return builder.check(this.holds(entries, index, name, test));
    builder.check(builder.call(">=", index, this.size(interval[0])));
    builder.check(builder.call("<=", index, this.size(interval[1])));
  }

  /** Whether a thread's entry passes the test. A comparison is better, since ranges may decide it. */
  private holds(entries: Entries, index: ValueId, name: string, test: Test): ValueId {
    const { builder } = this;
    for (const expected of [true, false]) {
      const interval = this.once(entries, ["interval", expected ? name : `not ${name}`], () =>
        intervalWhere(entries, (entry) => test(entry) === expected),
      );
      if (interval === undefined) continue;
      const hasBegun = builder.call(expected ? ">=" : "<", index, this.size(interval[0]));
      return builder.call("differs", hasBegun, builder.call(">", index, this.size(interval[1])));
    }
    const array = this.copy(entries, name, (entry) => Number(test(entry)));
    return builder.truthOf(builder.element(array, this.clamp(index, entries.length)));
  }

  /** Equal sizes are one argument, so that subscripts can share what they compute from it. */
  private size(value: number): Uniform {
    return this.sizes.get(value) ?? this.sizes.set(value, new Uniform(value)).get(value)!;
  }

  private clamp(index: ValueId, length: number): ValueId {
    const { builder } = this;
    const clamped = builder.call("min", index, this.size(length - 1));
    // Should the access be moved out of a loop, this check goes with it.
    builder.check(builder.call(">=", clamped, constant(0)));
    return clamped;
  }

  private copy(entries: Entries, name: string, toNumber: (entry: unknown) => number): number {
    return this.once(entries, ["copy", name], () => {
      const numbers = new Float64Array(entries.length);
      for (let index = 0; index < entries.length; index++)
        numbers[index] = toNumber(entries[index]);
      return this.share(numbers);
    });
  }

  private share(numbers: Float64Array): number {
    return this.builder.share(this.copies.arrayFor(this.copyCount++, numbers));
  }

  private once<T>(entries: Entries, key: unknown[], compute: () => T): T {
    const results = this.known.get(entries) ?? [];
    this.known.set(entries, results);
    const isSame = (other: unknown[]): boolean =>
      other.length === key.length && other.every((part, index) => Object.is(part, key[index]));
    const found = results.find((each) => isSame(each.key)) ?? { key, result: compute() };
    if (found.key === key) results.push(found);
    return found.result as T;
  }
}

type Test = (entry: unknown) => boolean;

function survey(entries: Entries): { sample: unknown; isUniform: boolean; types: Set<string> } {
  const types = new Set<string>();
  let sample: unknown = MISSING;
  let isUniform = true;
  let lastType = "";
  for (let index = 0; index < entries.length; index++) {
    const entry = entries[index];
    // A NaN could not be told from a hole.
    const type = entry === MISSING ? "missing" : entry !== entry ? "NaN" : typeof entry;
    if (type !== lastType) types.add((lastType = type));
    if (sample === MISSING) sample = entry;
    else if (isUniform && entry !== MISSING) isUniform = Object.is(entry, sample);
  }
  return { sample, isUniform, types };
}

/** The indices of the entries that pass the test, if those lie together. */
function intervalWhere(entries: Entries, test: Test): Interval | undefined {
  const first = entries.findIndex(test);
  const last = entries.findLastIndex(test);
  for (let index = first + 1; index < last; index++) if (!test(entries[index])) return undefined;
  return [first, last === entries.length - 1 ? Number.MAX_SAFE_INTEGER : last];
}

/** Lays lists side by side, each with at least one hole at its end. Numbers alone are unboxed. */
function flatten(lists: Entries): { flat: Entries | Float64Array; width: number } {
  let width = 1;
  for (const list of lists) {
    if (Array.isArray(list)) width = Math.max(width, list.length + 1);
    else if (list !== MISSING) throw new Refusal("it indexes something other than a numeric array");
  }
  if (lists.length * width > MAX_ENTRIES) throw new Refusal("a list is too long");
  if (width === 1) return { flat: [], width };
  const numbers = new Float64Array(lists.length * width).fill(NaN);
  if (lists.every((list, at) => list === MISSING || unbox(list as Entries, numbers, at * width)))
    return { flat: numbers, width };
  const entryAt = (_: unknown, at: number): unknown => {
    const list = lists[Math.floor(at / width)];
    return list === MISSING ? MISSING : (list as Entries)[at % width];
  };
  return { flat: Array.from(numbers, entryAt), width };
}

/** Tells whether the list has only numbers and holes. */
function unbox(list: Entries, numbers: Float64Array, start: number): boolean {
  for (let index = 0; index < list.length; index++) {
    const entry = list[index];
    if (typeof entry === "number" && entry === entry) numbers[start + index] = entry;
    else if (entry !== undefined) return false;
  }
  return true;
}
