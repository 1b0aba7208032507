/** A place in a random interpreter: what code there can name, and what the contracts let it do. */
import type { Random } from "perigord/testing";
import { code, declaration, type Fragment, type Sort } from "../fragment";

/** A way to make a fragment. It gives `false` at a place where it is not allowed. */
export type Rule = readonly [weight: number, make: (at: Place) => Fragment | false];

/** For each sort, the rules that contain no other fragments, and those that do. */
export type Grammar = Record<Sort, { readonly atoms: Rule[]; readonly compounds: Rule[] }>;

/** What all places of one interpreter share. */
export interface Plan {
  readonly random: Random;
  readonly grammar: Grammar;
  /** Whether the interpreter may let a frame outlive its call, which changes how loops compile. */
  readonly keepsFrames: boolean;
  /** Whether it may look at the frames of callers, which changes how calls compile. */
  readonly exposesLocals: boolean;
  /** The default mode gets hot either by many calls of the first function, or by one long loop. */
  readonly hasLongLoop: boolean;
  readonly functionCount: number;
  readonly classes: Fragment[];
  names: number;
  slots: number;
}

/** What all places of one guest function share. */
export interface GuestFunction {
  readonly index: number;
  /** Finished node classes, which other places can use again if they run no more often. */
  readonly nodes: { readonly creation: Fragment; readonly runs: number }[];
  /** How many more blocks, methods and classes it may get. */
  room: number;
  isRecursive: boolean;
}

export interface Facts {
  /** The fields and methods of the class. */
  readonly members: Fragment[];
  /** About how often this place runs in one call of its function. */
  readonly runs: number;
  /** How many more levels an expression may nest. */
  readonly depth: number;
  readonly hasFrame: boolean;
  /** Under `@Leaf`, where guest code, guest errors and breaking assumptions are forbidden. */
  readonly isLeaf: boolean;
  /** In a closure that any function may call later, which therefore runs no nodes. */
  readonly isDetached: boolean;
  /** Closures return numbers, and call no other closure, since that could recurse without end. */
  readonly isClosure: boolean;
  /** In a class that an `Expression` can replace. */
  readonly isExpression: boolean;
  /** The numbers that loops and closures around this place have bound. */
  readonly counters: readonly string[];
  /** The labels of the loops around this place. */
  readonly labels: readonly string[];
}

/** The facts at the start of a method. */
export const METHOD_START = { isClosure: false, counters: [], labels: [] } as const;

const EXPRESSION_DEPTH = 2;

export class Place {
  readonly random: Random;

  constructor(
    readonly plan: Plan,
    readonly owner: GuestFunction,
    readonly facts: Facts,
  ) {
    this.random = plan.random;
  }

  with(changes: Partial<Facts>): Place {
    return new Place(this.plan, this.owner, { ...this.facts, ...changes });
  }

  /** The inside of a loop that runs so many times. */
  repeated(times: number): Place {
    return this.with({ runs: this.facts.runs * times });
  }

  /** Whether code here may run guest code, make guest errors and break assumptions. */
  get mayRunGuest(): boolean {
    return !this.facts.isLeaf && !this.facts.isDetached;
  }

  get mayRunNodes(): boolean {
    return this.mayRunGuest && this.facts.hasFrame;
  }

  /** Uses up room for a block, a method or a class, if any is left. */
  takeRoom(): boolean {
    return this.owner.room-- > 0;
  }

  name(stem: string): string {
    return `${stem}${++this.plan.names}`;
  }

  /** Declares a field or a method, and gives the expression that names it. */
  member(stem: string, declare: (name: string) => Fragment): string {
    const name = this.name(stem);
    const member = declare(name);
    this.facts.members.push(declaration(name, member));
    return `this.${name}`;
  }

  pick(...choices: readonly (string | number)[]): string {
    return String(this.random.pick(choices));
  }

  /** A time of the clock: mostly one soon after the default mode has compiled. */
  moment(): number {
    if (this.random.oneIn(3)) return 3 + this.random.below(40);
    return this.plan.hasLongLoop ? 5020 + this.random.below(550) : 1005 + this.random.below(100);
  }

  number(): Fragment {
    return this.make("number");
  }

  /** A short string. */
  text(): Fragment {
    return this.make("text");
  }

  /** A string that may be very long, and so is only joined and measured. */
  rope(): Fragment {
    return this.make("rope");
  }

  test(): Fragment {
    return this.make("test");
  }

  value(): Fragment {
    return this.make("value");
  }

  /** What a `return` here must give. */
  result(): Fragment {
    return this.facts.isClosure ? this.number() : this.value();
  }

  statement(): Fragment {
    return this.with({ depth: EXPRESSION_DEPTH + 1 }).make("statement");
  }

  /** From one to `most` statements. */
  block(most: number = 3): Fragment {
    const statements = [this.statement(), ...this.random.some(most - 1, () => this.statement())];
    return { parts: statements.flatMap((each) => [each, "\n"]), sort: "statement" };
  }

  /** A function body: statements, and a `return`. */
  body(most?: number): Fragment {
    return code`${this.block(most)} return ${this.with({ depth: EXPRESSION_DEPTH }).result()};`;
  }

  private make(sort: Sort): Fragment {
    const { atoms, compounds } = this.plan.grammar[sort];
    const rules = this.facts.depth > 0 ? [...atoms, ...compounds] : atoms;
    const inner = this.with({ depth: this.facts.depth - 1 });
    const choices = rules.map(([weight, make]) => [weight, () => make(inner)] as const);
    for (;;) {
      const fragment = this.random.weighted(...choices);
      if (fragment) return { parts: [fragment], sort };
    }
  }
}
