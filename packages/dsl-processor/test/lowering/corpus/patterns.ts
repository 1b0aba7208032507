/* eslint-disable -- The corpus is made of the odd corners that lint rules keep out of real code. */
import { counting, fail, type Log, watched } from "./support";

function describe(this: void, a: number, b = a + 1, { c = b * 2 } = {}, ...rest: unknown[]) {
  return [a, b, c, rest];
}

export function arrayPatterns(n: number, log: Log) {
  const [first, , third = log("default"), ...rest] = [0, 1, 2, 3, 4].slice(n);
  const [[inner], { length }] = [[n], "abc"];
  return [first, third, rest, inner, length];
}

export function objectPatterns(n: number, log: Log) {
  const { a, b: { x = log(n) } = log({} as { x?: number }), [log("d")]: d, ...rest } = watched(log);
  return [a, x, d, rest];
}

export function swaps(n: number) {
  let a = n;
  let b = 9;
  [a, b] = [b, a];
  let pair: any = { pair: "replaced", b: 4 };
  const whole = ({ pair, b = 5 } = pair);
  return [a, b, pair, whole];
}

export function targetsAreEvaluatedFirst(n: number, log: Log) {
  const target: Record<string, unknown> = {};
  ({ a: log(target).x, b: target[log("y")] = log(n), ...target.rest } = watched(log));
  [target[log("p")], [target.q] = [n], ...target.others] = [1, undefined, 3, 4] as [
    number,
    number[]?,
    ...number[],
  ];
  return target;
}

export function iterablePatterns(n: number, log: Log) {
  const [a, , b = log(7)] = counting(n + 1, log);
  const [first, ...rest] = counting(n, log);
  return [a, b, first, rest];
}

export function failingPatternCloses(n: number, log: Log) {
  const target: any = n > 1 ? undefined : {};
  [target.a, target.b = fail("default")] = counting(n + 1, log);
  return target;
}

export function patternOfNothing(n: number) {
  const source: any = [null, undefined, 5, "ab"][n];
  const { length } = source;
  const [first] = source;
  return [length, first];
}

export function parameters(n: number) {
  return [describe(n), describe(n, undefined, { c: 0 }), describe(n, 0, undefined, 1, 2)];
}

export function arraySpread(n: number, log: Log) {
  const list = [n, , 2];
  return [log(0), ...list, , list.push(3), ...counting(n, log), ...list, ..."ab", ,];
}

export function callSpread(n: number, log: Log) {
  const list = [n, 2];
  const target = [9];
  target.push(...list, list.push(1), ...counting(1, log));
  return [Math.max(...list), target, new Array<number>(...list), describe(...([n, 4] as const))];
}
