/* eslint-disable -- The corpus is made of the odd corners that lint rules keep out of real code. */
/**
 * Every exported function of the other files here is a case. It is called with small integers and
 * a log, and must give the same result, log and error however it runs.
 */
export type Log = <T>(value: T) => T;

/** @NeverInline */
export function fail(message: string): never {
  throw new RangeError(message);
}

/** An iterable that logs each step of the protocol. @NeverInline */
export function counting(count: number, log: Log, failsToClose = false): Iterable<number> {
  let index = 0;
  const iterator: Iterator<number> = {
    next: () => ({
      done: log(index >= count),
      get value() {
        return log(index++);
      },
    }),
    return: () => {
      log("closed");
      return failsToClose ? fail("close") : { done: true, value: undefined };
    },
  };
  return { [Symbol.iterator]: () => iterator };
}

/** An object that logs each read and write. @NeverInline */
export function watched(log: Log): any {
  return new Proxy({ a: 1, b: undefined, c: 3 } as Record<string | symbol, unknown>, {
    get: (target, key) => (log(`get ${String(key)}`), target[key]),
    set: (target, key, value) => (log(`set ${String(key)}`), (target[key] = value), true),
  });
}

/** An object that logs its conversions. @NeverInline */
export function convertible(value: unknown, log: Log): any {
  return { valueOf: () => log(value), toString: () => log(`text ${String(value)}`) };
}

export const TABLE = { size: 2 };
export const ABSENT: string | undefined = TABLE.size > 5 ? "large" : undefined;
export const double = (value: number) => value * 2;

export enum Color {
  Red,
  Green = 5,
  Blue = Green << 1,
}

export namespace Geometry {
  export const ORIGIN = { x: 0 };
  export function square(value: number) {
    return value * value + ORIGIN.x;
  }
}

export default function triple(value: number) {
  return value * 3;
}
