/**
 * Shows that no thread uses an element that another one writes. Each subscript is read as a sum of
 * strides times the thread's indices, and of other terms that lie in known ranges.
 *
 * Take a store, another access to its array, and a dimension with stride `s`. If the two meet, then
 * `s` times the distance between their threads is the difference of their other terms. Those with
 * larger factors than `s` are all multiples of some period, and the rest lie in a short range:
 *
 *     y[2 * i] = y[2 * i + 1]       s = 2; the rest is 1                 no multiple of 2: independent
 *     c[i * n + j] = ...            for i, s = n; the rest is within n   independent
 *                                   for j, s = 1; the period is n        independent if j < n
 *     y[i] = y[i - 1]               s = 1; the rest is 1                 refused
 */
import type { GuestOrigin } from "perigord/compiler";
import { Refusal } from "perigord/ptx-offload/loops";
import {
  between,
  difference,
  exactly,
  hull,
  intersects,
  isWhole,
  magnitude,
  product,
  type Range,
  sum,
  typeFor,
} from "../builtins/ranges";
import type { Kernel, ValueId } from "../kernel/kernel";
import { type Facts, nameOf } from "./infer-ranges";

interface Term {
  readonly factor: number;
  readonly range: Range;
  /** Set if the term is an index of the grid. */
  readonly dimension: number | undefined;
}

interface Form {
  readonly constant: number;
  readonly terms: readonly Term[];
}

interface Access extends Form {
  readonly isStore: boolean;
  readonly span: Range;
  readonly origin: GuestOrigin | undefined;
}

type Origins = readonly (GuestOrigin | undefined)[];

const MAX_TERMS = 16;
const MAX_PAIRS = 250_000;
/** Keeps all the arithmetic here exact. */
const MAX_MAGNITUDE = 2 ** 40;

/** Gives the span of each array that may be written. Throws a `Refusal` in doubt. */
export function proveIndependence(
  kernel: Kernel,
  facts: Facts,
  origins: Origins,
): (Range | undefined)[] {
  const forms: Form[] = [];
  const formOf = (id: ValueId, range: Range): Form => {
    if (range.min === range.max && !forms[id]) return { constant: range.min, terms: [] };
    return forms[id] ?? { constant: 0, terms: [{ factor: 1, range, dimension: undefined }] };
  };
  const accesses = kernel.arrays.filter(({ kind }) => kind === "guest").map((): Access[] => []);
  kernel.values.forEach((value, id) => {
    const operands = facts.operands[id];
    if (value.kind === "index") {
      const { dimension } = value;
      forms[id] = { constant: 0, terms: [{ factor: 1, range: facts.ranges[id], dimension }] };
    } else if (operands !== undefined && (value.kind === "load" || value.kind === "store")) {
      const { length } = kernel.arrays[value.array];
      const span = isWhole(operands[0]) ? operands[0] : between(0, length - 1);
      const form = formOf(value.inputs[0], span);
      accesses[value.array]?.push({
        ...form,
        span,
        isStore: value.kind === "store",
        origin: origins[id],
      });
    } else if (value.kind === "call" && operands?.every(isWhole) && isWhole(facts.ranges[id])) {
      const [a, b] = value.inputs.map((input, index) => formOf(input, operands[index]));
      const keepsValue = nameOf(value) === "toInt32" && typeFor(operands[0]) === "i32";
      const form = keepsValue ? a : combine(nameOf(value), a, b);
      if (form !== undefined && isManageable(form)) forms[id] = form;
    }
  });
  return accesses.map((all) => checkArray(all, kernel.counts));
}

function checkArray(accesses: Access[], counts: readonly number[]): Range | undefined {
  const stores = accesses.filter(({ isStore }) => isStore);
  if (stores.length * accesses.length > MAX_PAIRS) throw new Refusal("it is too large");
  for (const store of stores) {
    for (const other of accesses) {
      if (!intersects(store.span, other.span)) continue;
      if (counts.every((count, dimension) => keepApart(store, other, dimension, count))) continue;
      throw store.terms.some(({ dimension }) => dimension !== undefined)
        ? new Refusal("an iteration may use an element that another one writes", other.origin)
        : new Refusal("it cannot tell which elements an iteration writes", store.origin);
    }
  }
  return stores.length === 0 ? undefined : stores.map(({ span }) => span).reduce(hull);
}

/** Whether threads that differ in this dimension are sure to get different subscripts. */
function keepApart(a: Form, b: Form, dimension: number, count: number): boolean {
  if (count === 1) return true;
  const strideOf = ({ terms }: Form): number =>
    terms.find((term) => term.dimension === dimension)?.factor ?? 0;
  const stride = Math.abs(strideOf(a));
  if (stride === 0 || strideOf(a) !== strideOf(b)) return false;

  let period = 0;
  const [first, second] = [a, b].map(({ constant, terms }) => {
    let rest = exactly(constant);
    for (const term of terms) {
      if (term.dimension === dimension) continue;
      const isLarge = Math.abs(term.factor) > stride && term.range.min < term.range.max;
      if (isLarge) period = greatestCommonDivisor(period, Math.abs(term.factor));
      else rest = sum(rest, product(term.range, exactly(term.factor)));
    }
    return rest;
  });
  let gap = difference(first, second);
  const reach = stride * (count - 1);
  if (period > 0) {
    gap = difference(gap, exactly(period * Math.round((gap.min + gap.max) / 2 / period)));
    if (reach + magnitude(gap) >= period) return false;
  }
  const least = Math.max(Math.ceil(gap.min / stride), 1 - count);
  const most = Math.min(Math.floor(gap.max / stride), count - 1);
  return least > most || (least === 0 && most === 0);
}

function combine(operation: string | undefined, a: Form, b: Form): Form | undefined {
  if (operation === "+") return add(a, b);
  if (operation === "-") return add(a, scale(b, -1));
  if (operation === "negate") return scale(a, -1);
  if (operation !== "*") return undefined;
  if (a.terms.length === 0) return scale(b, a.constant);
  return b.terms.length === 0 ? scale(a, b.constant) : undefined;
}

function add(a: Form, b: Form): Form {
  const terms = [...a.terms];
  for (const term of b.terms) {
    const index = terms.findIndex(
      ({ dimension }) => dimension !== undefined && dimension === term.dimension,
    );
    if (index < 0) terms.push(term);
    else terms[index] = { ...term, factor: term.factor + terms[index].factor };
  }
  return { constant: a.constant + b.constant, terms };
}

function scale({ constant, terms }: Form, by: number): Form {
  return {
    constant: constant * by,
    terms: terms.map((term) => ({ ...term, factor: term.factor * by })),
  };
}

function isManageable({ constant, terms }: Form): boolean {
  const sizes = terms.map(({ factor, range }) => factor * Math.max(magnitude(range), 1));
  return (
    terms.length <= MAX_TERMS &&
    [constant, ...sizes].every((size) => Math.abs(size) < MAX_MAGNITUDE)
  );
}

function greatestCommonDivisor(a: number, b: number): number {
  return b === 0 ? a : greatestCommonDivisor(b, a % b);
}
