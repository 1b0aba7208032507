import { type IrFunction, lookupFunction } from "perigord/ir";
import { canUnwind, countObject, resultOfBuiltin } from "perigord/runtime/internal";
import { Method } from "./method";
import { type Class, Constant, type Value } from "./values";

/** A function that has IR, with the values that it has captured. */
export interface Callee {
  readonly method: Method;
  readonly captured: readonly Value[];
}

/** What a residual operation may do, in ascending order. Any of them may throw. */
export const enum Effects {
  None,
  /** It may change the heap, as a `@Leaf` may. */
  Writes,
  /** It may also run guest code, look at the guest stack and break assumptions. */
  Anything,
}

const HARMLESS: ReadonlySet<unknown> = new Set(["!", "typeof", "===", "!==", "instanceof"]);

const PURE_FUNCTIONS: ReadonlySet<unknown> = new Set([
  ...Object.getOwnPropertyNames(Math)
    .filter((name) => name !== "random")
    .map((name) => Math[name as keyof Math]),
  ...[Number.isFinite, Number.isInteger, Number.isNaN, Number.isSafeInteger],
  ...[Array.isArray, Object.is, String.fromCharCode],
]);

/** Whether a function's result depends on its arguments alone, if those are primitives. */
export function isPure(callee: unknown): boolean {
  return PURE_FUNCTIONS.has(callee) || resultOfBuiltin(callee) !== undefined;
}

/** What the printer has worked out about the interpreter's functions and classes. */
export class Catalog {
  private readonly methods = new WeakMap<IrFunction, Method>();
  private readonly callees = new WeakMap<object, Callee | undefined>();
  private readonly effects = new WeakMap<IrFunction, Effects>();
  private readonly classTests = new WeakMap<Class, unknown>();
  private serialNumber = 0;

  /** V8 shares type feedback between functions of equal text, so each gets a number. */
  nextSerialNumber(): number {
    return ++this.serialNumber;
  }

  calleeOf(value: Value): Callee | undefined {
    if (value.tag === "virtual" && value.closure !== undefined) {
      return { method: this.methodOf(value.closure.ir), captured: value.parts };
    }
    if (value.tag !== "constant" || typeof value.value !== "function") return undefined;
    const known = this.callees.get(value.value);
    return known !== undefined || this.callees.has(value.value)
      ? known
      : this.addCallee(value.value);
  }

  /** The most that a call may do. To a constructor, setting the new object's fields is nothing. */
  effectsOfCalling(callee: unknown, isConstructor: boolean): Effects {
    // An object that is never made need not count.
    if (isPure(callee) || callee === countObject) return Effects.None;
    if (callee === canUnwind) return Effects.Anything;
    const found = lookupFunction(callee);
    if (found === undefined) return Effects.Anything;
    if (!("ir" in found)) return found.isLeaf ? Effects.Writes : Effects.Anything;
    if (!this.effects.has(found.ir)) {
      this.effects.set(found.ir, Effects.Anything); // This is what a recursive call finds.
      this.effects.set(found.ir, this.findEffects(found.ir, isConstructor));
    }
    return this.effects.get(found.ir)!;
  }

  /**
   * A function for `value instanceof type`. V8 optimizes it once for all printed code, where the
   * operator itself would take twice as long until that code is optimized.
   */
  classTest(type: Class): unknown {
    if (!this.classTests.has(type)) {
      const name = `isInstance${this.nextSerialNumber()}`;
      const text = `return function ${name}(value) { return value instanceof type; };`;
      this.classTests.set(type, new Function("type", text)(type));
    }
    return this.classTests.get(type);
  }

  private methodOf(ir: IrFunction): Method {
    let method = this.methods.get(ir);
    if (method === undefined) this.methods.set(ir, (method = new Method(ir)));
    return method;
  }

  private addCallee(fn: object): Callee | undefined {
    const found = lookupFunction(fn);
    const closure = found !== undefined && "ir" in found ? found : undefined;
    const callee = closure && {
      method: this.methodOf(closure.ir),
      captured: closure.captured.map((value) => new Constant(value)),
    };
    this.callees.set(fn, callee);
    return callee;
  }

  private findEffects({ code, constants }: IrFunction, isConstructor: boolean): Effects {
    let effects = Effects.None;
    for (const { opcode, operands, operator, type } of code) {
      let own = Effects.None;
      if (opcode === "call" || opcode === "new" || opcode === "super") {
        const callee = operands[0] < 0 ? constants[~operands[0]] : undefined;
        own = this.effectsOfCalling(callee, opcode !== "call");
      } else if (opcode === "set") {
        own = isConstructor && operands[0] === 0 ? Effects.None : Effects.Writes;
      } else if (opcode === "operator") {
        own = type !== undefined || HARMLESS.has(operator) ? Effects.None : Effects.Anything;
      } else if (opcode === "getter" || opcode === "setter" || opcode === "apply") {
        own = Effects.Anything;
      }
      effects = Math.max(effects, own);
    }
    return effects;
  }
}
