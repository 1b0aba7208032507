/**
 * What branches have revealed about variables. A fact is recorded once, with the scope in which it
 * was learnt, and holds in every scope which that one dominates. So forks and merges copy nothing.
 */
import type { Constant, Variable } from "../../graph/graph";
import type { Type } from "../../graph/types";

/** A node of the dominator tree, grown as the graph is. */
export class Scope {
  private readonly depth: number;
  /** A further ancestor, spaced so that any is reached in logarithmic time (Myers, 1983). */
  private readonly skip: Scope;

  constructor(private readonly parent?: Scope) {
    this.depth = parent === undefined ? 0 : parent.depth + 1;
    if (parent === undefined) {
      this.skip = this;
    } else {
      const { skip } = parent;
      this.skip = parent.depth - skip.depth === skip.depth - skip.skip.depth ? skip.skip : parent;
    }
  }

  dominates(other: Scope): boolean {
    while (other.depth > this.depth)
      other = other.skip.depth >= this.depth ? other.skip : other.parent!;
    return other === this;
  }

  static commonDominator(a: Scope, b: Scope): Scope {
    while (!a.dominates(b)) a = a.skip.dominates(b) ? a.parent! : a.skip;
    return a;
  }
}

export interface Fact {
  readonly scope: Scope;
  readonly type: Type;
  readonly constant: Constant | undefined;
  readonly older: Fact | undefined;
}

export class Facts {
  private readonly newest = new Map<Variable, Fact>();

  /** The fact must include all that `find` knew in this scope. */
  add(variable: Variable, scope: Scope, type: Type, constant?: Constant): void {
    this.newest.set(variable, { scope, type, constant, older: this.newest.get(variable) });
  }

  find(variable: Variable, scope: Scope): Fact | undefined {
    let fact = this.newest.get(variable);
    while (fact !== undefined && !fact.scope.dominates(scope)) fact = fact.older;
    return fact;
  }
}
