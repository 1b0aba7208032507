/**
 * `map`, `forEach` and their kin, as loops that call the callback. They follow the specification:
 * the length is read once, and all but the `find` family skip holes.
 */
import type { IrOperand } from "perigord/ir";
import { ts } from "ts-morph";
import { type Builder, Label } from "../code/builder";
import type { DeclaredTypes } from "../source/declared-types";
import { append, countDown, countUp } from "./iteration";

interface Visit {
  readonly element: IrOperand;
  readonly index: IrOperand;
  /** Calls the callback on this element. */
  readonly call: () => IrOperand;
  readonly next: Label;
  readonly end: Label;
}

interface Traversal {
  readonly isBackward?: boolean;
  readonly visitsHoles?: boolean;
  readonly atHole?: (index: IrOperand) => void;
}

class ArrayCall {
  constructor(
    readonly code: Builder,
    readonly array: IrOperand,
    readonly callback: IrOperand,
    /** The callback's `this`, or the initial value of a reduction. */
    readonly extra: IrOperand | undefined,
  ) {}

  each({ isBackward, visitsHoles, atHole }: Traversal, body: (visit: Visit) => void): void {
    const { code, array, callback, extra = code.undefined } = this;
    const length = code.get(array, "length");
    const step = (index: IrOperand, next: Label, end: Label): void => {
      const element = code.compute("get", array, index);
      if (!visitsHoles) {
        // Only an `undefined` can be a hole, so most elements need no `in`.
        const present = new Label();
        code.jumpUnless(code.isUndefined(element), present);
        code.jumpIf(code.operator("in", undefined, index, array), present);
        atHole?.(index);
        code.jump(next);
        code.bind(present);
      }
      const call = (): IrOperand => code.compute("call", callback, extra, element, index, array);
      body({ element, index, call, next, end });
    };
    if (isBackward) countDown(code, length, step);
    else countUp(code, 0, () => length, step);
  }

  /** Stops at the first element for which the callback's answer is `wanted`. */
  search(
    traversal: Traversal,
    wanted: boolean,
    found: (visit: Visit) => IrOperand,
    otherwise: unknown,
  ): IrOperand {
    const { code } = this;
    const result = code.variable(code.constant(otherwise));
    this.each(traversal, (visit) => {
      if (wanted) code.jumpUnless(visit.call(), visit.next);
      else code.jumpIf(visit.call(), visit.next);
      code.move(result, found(visit));
      code.jump(visit.end);
    });
    return result;
  }

  find(isBackward: boolean, what: "element" | "index"): IrOperand {
    const missing = what === "index" ? -1 : undefined;
    return this.search({ isBackward, visitsHoles: true }, true, (visit) => visit[what], missing);
  }

  reduce(name: "reduce" | "reduceRight"): IrOperand {
    const { code, array, callback, extra } = this;
    const total = code.variable(extra ?? code.undefined);
    const hasTotal = extra === undefined ? code.variable(code.constant(false)) : undefined;
    this.each({ isBackward: name === "reduceRight" }, ({ element, index, next }) => {
      if (hasTotal !== undefined) {
        const combine = new Label();
        code.jumpIf(hasTotal, combine);
        code.move(total, element);
        code.move(hasTotal, code.constant(true));
        code.jump(next);
        code.bind(combine);
      }
      const args = [total, element, index, array];
      code.assign(total, code.compute("call", callback, code.undefined, ...args));
    });
    if (hasTotal !== undefined) {
      // The real method, on an empty array, throws the right error.
      const done = new Label();
      code.jumpIf(hasTotal, done);
      code.callMethod(code.compute("array"), name, callback);
      code.bind(done);
    }
    return total;
  }
}

const METHODS = {
  forEach(it) {
    it.each({}, ({ call }) => call());
    return it.code.undefined;
  },
  map(it) {
    const { code } = it;
    const result = code.compute("array");
    const atHole = (index: IrOperand): void => {
      const length = code.operator("+", "number", index, code.constant(1));
      code.perform("set", result, code.constant("length"), length);
    };
    it.each({ atHole }, ({ index, call }) => code.perform("set", result, index, call()));
    return result;
  },
  filter(it) {
    const result = it.code.compute("array");
    it.each({}, ({ element, call, next }) => {
      it.code.jumpUnless(call(), next);
      append(it.code, result, element);
    });
    return result;
  },
  some: (it) => it.search({}, true, () => it.code.constant(true), false),
  every: (it) => it.search({}, false, () => it.code.constant(false), true),
  find: (it) => it.find(false, "element"),
  findIndex: (it) => it.find(false, "index"),
  findLast: (it) => it.find(true, "element"),
  findLastIndex: (it) => it.find(true, "index"),
  reduce: (it) => it.reduce("reduce"),
  reduceRight: (it) => it.reduce("reduceRight"),
} satisfies Record<string, (it: ArrayCall) => IrOperand>;

export type ArrayMethod = keyof typeof METHODS;

/** The method, if the call is one that becomes a loop. */
export function arrayMethodOf(types: DeclaredTypes, call: ts.Node): ArrayMethod | undefined {
  if (!ts.isCallExpression(call) || !ts.isPropertyAccessExpression(call.expression)) return;
  const { name, expression } = call.expression;
  const isLowered =
    Object.hasOwn(METHODS, name.text) &&
    call.arguments.length > 0 &&
    !call.arguments.some(ts.isSpreadElement) &&
    types.isArray(types.of(expression));
  return isLowered ? (name.text as ArrayMethod) : undefined;
}

export function lowerArrayMethod(
  code: Builder,
  method: ArrayMethod,
  array: IrOperand,
  [callback, extra]: readonly IrOperand[],
): IrOperand {
  return METHODS[method](new ArrayCall(code, array, callback, extra));
}
