/**
 * Finds the range of each value, for the sizes of one launch. That shows which numbers are integers
 * and how wide, and which checks cannot fail. With n = 1000 and an array of a million elements:
 *
 *     k = phi(0, k + 1)       [0, 1000]
 *     branch k < n            [0, 999] from here on
 *     v = i * n + k           [0, 999999]: 32 bits, and in bounds
 *
 * A pass supposes ranges for what comes round back edges. Those that prove too small are widened,
 * until none does. Then all are replaced by what really arrived, which takes most of that back.
 */
import { intervals } from "perigord/compiler";
import { isInt } from "perigord/runtime/internal";
import {
  between,
  exactly,
  FALSE,
  hull,
  isWhole,
  isWithin,
  MAX_SAFE,
  type Range,
  TRUE,
  typeFor,
  WHOLE_TYPE,
} from "../builtins/ranges";
import { builtinAt, rangeOfCall } from "../builtins/table";
import type { BlockEnd, Kernel, Value, ValueId } from "../kernel/kernel";

export interface Facts {
  /** Where it is computed. Missing for a value that no thread computes. */
  readonly ranges: Range[];
  /** For each call, load, store and check: those of its inputs at that place. */
  readonly operands: Range[][];
  /** Integer results that may leave the safe range, and fail their thread if so; with their bounds. */
  readonly overflows: Map<ValueId, Range>;
  /** How each block that can be reached ends, with decided branches made jumps. */
  readonly ends: Map<number, BlockEnd>;
}

/** What branches and checks have shown on the way to some place. */
type Knowledge = Map<ValueId, Range>;

const NEGATED: Record<string, string | undefined> = {
  "<": ">=",
  "<=": ">",
  ">": "<=",
  ">=": "<",
  "===": "!==",
  "!==": "===",
};

export function nameOf(value: Value): string | undefined {
  return value.kind === "call" ? builtinAt(value.builtin).name : undefined;
}

export function inferRanges(kernel: Kernel): Facts {
  const uses = { signed: findSigned(kernel), checked: findChecked(kernel) };
  const settle = (supposed: Map<ValueId, Range>): Pass => {
    for (;;) {
      const pass = new Pass(kernel, uses, supposed);
      const misfits = [...pass.arrived].filter(([id, range]) => !isWithin(range, pass.ranges[id]));
      if (misfits.length === 0) return pass;
      for (const [id, range] of misfits) supposed.set(id, widen(pass.ranges[id], range));
    }
  };
  const wide = settle(new Map());
  return wide.arrived.size === 0 ? wide : settle(wide.arrived);
}

function widen(old: Range, arrived: Range): Range {
  const both = hull(old, arrived);
  if (isWithin(both, WHOLE_TYPE.bool)) return both;
  const whole = WHOLE_TYPE[typeFor(both)];
  if (!isWhole(whole)) return whole;
  return between(
    both.min < old.min ? whole.min : old.min,
    both.max > old.max ? whole.max : old.max,
  );
}

/** The values with a use that can tell -0 from 0. */
function findSigned({ values, outputs }: Kernel): Set<ValueId> {
  const sensitive = values.flatMap((user) => {
    if (user.kind === "load" || user.kind === "store") return user.inputs.slice(1);
    if (user.kind === "call" && builtinAt(user.builtin).ignoresSignOfZero) return [];
    return addendOf(user, values) === undefined ? user.inputs : [];
  });
  return new Set([...sensitive, ...outputs.map(({ value }) => value)]);
}

/** The results that the program itself tests for overflow. Any other that may overflow is a double. */
function findChecked({ values }: Kernel): Set<ValueId> {
  const tested = values.flatMap((user) => (nameOf(user) === "isSafeInteger" ? user.inputs : []));
  const checked = new Set(tested);
  for (const id of checked)
    if (addendOf(values[id], values) === 0) checked.add(values[id].inputs[0]);
  return checked;
}

/** The integer literal that a value adds to its first input, if it does. */
function addendOf(value: Value, values: readonly Value[]): number | undefined {
  const addend = nameOf(value) === "+" ? values[value.inputs[1]] : undefined;
  return addend?.kind === "literal" && isInt(Number(addend.text)) ? Number(addend.text) : undefined;
}

class Pass implements Facts {
  readonly ranges: Range[] = [];
  readonly operands: Range[][] = [];
  readonly overflows = new Map<ValueId, Range>();
  readonly ends = new Map<number, BlockEnd>();
  /** What came round to each loop's phis, and to each accumulator. */
  readonly arrived = new Map<ValueId, Range>();
  private readonly entries = new Map<number, Knowledge>();
  private known: Knowledge = new Map();

  constructor(
    private readonly kernel: Kernel,
    private readonly uses: { signed: Set<ValueId>; checked: Set<ValueId> },
    supposed: Map<ValueId, Range>,
  ) {
    kernel.values.forEach((value, id) => {
      const range = this.rangeAtStart(value);
      const other = supposed.get(id);
      if (range ?? other) this.ranges[id] = hull(range ?? other!, other ?? range!);
    });
    this.entries.set(kernel.blocks[0].id, this.known);
    for (const { id, body, end } of kernel.blocks) {
      if (!this.entries.has(id)) continue;
      this.known = this.entries.get(id)!;
      const getsThrough = body.every((value) => this.visit(value));
      this.ends.set(id, getsThrough ? this.follow(end) : { kind: "fail" });
    }
  }

  private rangeAtStart(value: Value): Range | undefined {
    const ofNumber = (number: unknown): Range => (isInt(number) ? exactly(number) : WHOLE_TYPE.f64);
    if (value.kind === "index") return between(0, this.kernel.counts[value.dimension] - 1);
    if (value.kind === "literal") return ofNumber(Number(value.text));
    if (value.kind === "scalar") return ofNumber(value.whole);
    return value.kind === "accumulator" ? this.ranges[value.inputs[0]] : undefined;
  }

  private rangeHere(id: ValueId): Range {
    return this.known.get(id) ?? this.ranges[id];
  }

  /** Tells whether a thread can get past the value. */
  private visit(id: ValueId): boolean {
    const value = this.kernel.values[id];
    const operands = (this.operands[id] = value.inputs.map((input) => this.rangeHere(input)));
    if (value.kind === "check") {
      if (isWithin(operands[0], value.expected ? FALSE : TRUE)) return false;
      if (!value.mayWait) this.learn(value.inputs[0], value.expected);
    } else if (value.kind === "load") {
      this.ranges[id] =
        WHOLE_TYPE[this.kernel.arrays[value.array].element === "s32" ? "i32" : "f64"];
    } else if (value.kind === "call") {
      this.ranges[id] =
        this.foldTest(value, operands) ??
        this.rangeOfResult(id, rangeOfCall(builtinAt(value.builtin), operands));
    }
    return true;
  }

  /** Decides the tests that ranges alone cannot. */
  private foldTest(value: Value, [a, b]: Range[]): Range | undefined {
    const name = nameOf(value);
    if (name === "is" && isWhole(a)) {
      const other = this.kernel.values[value.inputs[1]];
      return other.kind === "literal" && !isWhole(b) ? FALSE : undefined;
    }
    if (name !== "===" || !isWhole(b)) return undefined;
    const isSame = value.inputs[0] === value.inputs[1];
    return isSame || (this.testsWidth(value) && typeFor(b) === "i32") ? TRUE : undefined;
  }

  /** `(x | 0) === x` */
  private testsWidth({ inputs: [left, right] }: Value): boolean {
    const wrapped = this.kernel.values[left];
    return nameOf(wrapped) === "toInt32" && wrapped.inputs[0] === right;
  }

  private rangeOfResult(id: ValueId, range: Range): Range {
    const { signed, checked } = this.uses;
    if (range.mayBeNegativeZero && signed.has(id)) return WHOLE_TYPE.f64;
    if (isWhole(range)) return between(range.min, range.max);
    if (!checked.has(id) || !Number.isFinite(range.max)) return WHOLE_TYPE.f64;
    this.overflows.set(id, range);
    const clamp = (bound: number): number => Math.min(Math.max(bound, -MAX_SAFE), MAX_SAFE);
    return between(clamp(range.min), clamp(range.max));
  }

  private follow(end: BlockEnd): BlockEnd {
    if (end.kind === "branch") {
      const { min, max } = this.rangeHere(end.condition);
      if (min === max) {
        const target = min === 1 ? end.then : end.otherwise;
        return this.follow({ kind: "jump", target, isBackEdge: false, moves: [] });
      }
      const before = this.known;
      for (const target of [end.then, end.otherwise]) {
        this.entries.set(target, (this.known = new Map(before)));
        this.learn(end.condition, target === end.then);
      }
    } else if (end.kind === "jump") {
      for (const { phi, value } of end.moves) {
        const range = this.rangeHere(value);
        if (end.isBackEdge) this.arrived.set(phi, hull(range, this.arrived.get(phi) ?? range));
        else this.ranges[phi] = hull(range, this.ranges[phi] ?? range);
      }
      if (!end.isBackEdge)
        this.entries.set(end.target, common(this.known, this.entries.get(end.target)));
    } else if (end.kind === "finish") {
      for (const { accumulator, value } of this.kernel.outputs) {
        if (accumulator !== undefined) this.arrived.set(accumulator, this.rangeHere(value));
      }
    }
    return end;
  }

  private learn(condition: ValueId, outcome: boolean): void {
    this.known.set(condition, outcome ? TRUE : FALSE);
    const value = this.kernel.values[condition];
    const name = nameOf(value) ?? "";
    const [left, right] = value.inputs;
    if (name === "!") return this.learn(left, !outcome);
    if (NEGATED[name] === undefined) return;
    const [a, b] = [this.rangeHere(left), this.rangeHere(right)];
    if (!isWhole(a) || !isWhole(b)) return;
    const relation = outcome ? name : NEGATED[name];
    if (relation === "!==") {
      if (isWithin(b, FALSE)) this.narrow(left, between(a.min || 1, a.max || -1), true);
    } else if (relation === "===") {
      this.narrow(left, b);
      this.narrow(right, a);
    } else {
      const gap = relation.length === 1 ? 1 : 0;
      const [smaller, larger] = relation[0] === "<" ? [left, right] : [right, left];
      const [min, max] = relation[0] === "<" ? [a.min, b.max] : [b.min, a.max];
      this.narrow(smaller, between(-Infinity, max - gap));
      this.narrow(larger, between(min + gap, Infinity));
    }
  }

  private narrow(id: ValueId, bound: Range, excludesZero?: boolean): void {
    const old = this.rangeHere(id);
    const { min, max } = intervals.overlap(old, bound);
    if (min <= max)
      this.known.set(id, { min, max, excludesZero: excludesZero ?? old.excludesZero });
  }
}

function common(a: Knowledge, b: Knowledge | undefined): Knowledge {
  if (b === undefined) return a;
  const shared: Knowledge = new Map();
  for (const [id, range] of a) {
    const other = b.get(id);
    if (other !== undefined) shared.set(id, other === range ? range : hull(range, other));
  }
  return shared;
}
