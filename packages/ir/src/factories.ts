/**
 * Printed code makes instances of a subclass through a function. V8 soon runs out of its budget for
 * inlining in a large unit, and `new` then takes a generic stub for each class on the way up. A factory
 * is optimized once, with all those constructors inlined, and a call of it is several times as fast.
 */
import { lookupFunction } from "./library";

/** By the number of arguments. Like the rest of the library, they are kept for the process. */
const factories = new WeakMap<object, unknown[]>();
/** V8 shares type feedback between functions of equal text, so each gets a number. */
let serialNumber = 0;

/** Gives `undefined` where `new` itself does as well. */
export function factoryOf(type: unknown, argumentCount: number): unknown {
  if (typeof type !== "function" || Object.getPrototypeOf(type) === Function.prototype) return;
  if (lookupFunction(type) === undefined) return;
  if (!factories.has(type)) factories.set(type, []);
  return (factories.get(type)![argumentCount] ??= createFactory(type, argumentCount));
}

function createFactory(type: object, argumentCount: number): unknown {
  const list = Array.from({ length: argumentCount }, (_, index) => `a${index}`).join(", ");
  const text = `return function create${++serialNumber}(${list}) { return new type(${list}); };`;
  return new Function("type", text)(type);
}
