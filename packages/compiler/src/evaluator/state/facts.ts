/**
 * What branches have revealed about variables. A fact is recorded once, with the region in which it
 * was learnt, and holds in every region which that one dominates. So forks and merges copy nothing.
 */
import type { Constant, Operand, Variable } from "../../graph/graph";
import type { Type } from "../../graph/types";
import type { Operator } from "perigord/ir";
import { isSameValue, type Value } from "./values";

/**
 * A stretch of code that a fact can hold for. Regions form the dominator tree, which grows along
 * with the graph.
 */
export class Region {
  private readonly depth: number;
  /** A further ancestor, spaced so that any is reached in logarithmic time (Myers, 1983). */
  private readonly skip: Region;

  constructor(private readonly parent?: Region) {
    this.depth = parent === undefined ? 0 : parent.depth + 1;
    if (parent === undefined) {
      this.skip = this;
    } else {
      const { skip } = parent;
      this.skip = parent.depth - skip.depth === skip.depth - skip.skip.depth ? skip.skip : parent;
    }
  }

  dominates(other: Region): boolean {
    while (other.depth > this.depth)
      other = other.skip.depth >= this.depth ? other.skip : other.parent!;
    return other === this;
  }

  static commonDominator(a: Region, b: Region): Region {
    while (!a.dominates(b)) a = a.skip.dominates(b) ? a.parent! : a.skip;
    return a;
  }
}

export interface Fact {
  readonly region: Region;
  readonly type: Type;
  readonly constant: Constant | undefined;
  readonly older: Fact | undefined;
}

interface Computation {
  readonly region: Region;
  readonly result: Variable;
  readonly older: Computation | undefined;
}

/**
 * How many earlier computations on one operand are searched for a repeat. V8 finds the older ones.
 */
const COMPUTATION_HORIZON = 12;
const MAX_SKIPPED = 4;

/** A value that is the integer quotient of two others or, if `isMultiple`, that times the divisor. */
export interface Division {
  readonly dividend: Value;
  readonly divisor: Value;
  readonly isMultiple: boolean;
}

export class Facts {
  // These follow from how a variable was computed, so they hold in every region.
  readonly divisions = new Map<Value, Division>();
  /** The tests for a number that, by the language's promise, also show it to be a safe integer. */
  readonly intTests = new Set<Operand>();
  /** The bigint that each of these variables equals, provided that it is a bigint or a safe integer. */
  readonly bigIntSources = new Map<Variable, Operand>();
  /** For each quotient of bigints, its product with the divisor. */
  readonly bigIntMultiples = new Map<Operand, Operand>();
  /** The magnitude of each of these bigints fits in this many bits. */
  readonly bigIntSizes = new Map<Variable, number>();

  /** By their first operand. */
  private readonly computations = new Map<Operand, Computation>();
  private readonly newest = new Map<Variable, Fact>();

  /** The fact must include all that `find` knew in this region. */
  add(variable: Variable, region: Region, type: Type, constant?: Constant): void {
    this.newest.set(variable, { region, type, constant, older: this.newest.get(variable) });
  }

  find(variable: Variable, region: Region): Fact | undefined {
    let fact = this.newest.get(variable);
    let skipped = 0;
    for (; fact !== undefined && !fact.region.dominates(region); skipped++) fact = fact.older;
    // Facts from branches that have ended pile up in the list. Adding the answer at the front
    // spares later searches the walk past them.
    if (skipped > MAX_SKIPPED)
      this.add(variable, region, fact?.type ?? variable.type, fact?.constant);
    return fact;
  }

  addComputation(result: Variable, region: Region): void {
    const first = result.definition!.inputs[0];
    if (first.tag === "constant") return;
    this.computations.set(first, { region, result, older: this.computations.get(first) });
  }

  findComputation(operator: Operator, inputs: Operand[], region: Region): Variable | undefined {
    let known = this.computations.get(inputs[0]);
    for (
      let age = 0;
      known !== undefined && age < COMPUTATION_HORIZON;
      age++, known = known.older
    ) {
      const definition = known.result.definition!;
      const isSame =
        definition.operator === operator && isSameValue(definition.inputs.at(-1)!, inputs.at(-1)!);
      if (isSame && known.region.dominates(region)) return known.result;
    }
    return undefined;
  }
}
