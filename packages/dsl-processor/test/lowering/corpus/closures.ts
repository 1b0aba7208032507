/* eslint-disable -- The corpus is made of the odd corners that lint rules keep out of real code. */
import { fail, type Log } from "./support";

export function sharedVariables(n: number) {
  let count = n;
  const next = () => ++count;
  const read = () => () => count + n;
  next();
  count *= 2;
  n++;
  return [next(), read()(), count];
}

export function capturedByValue(n: number) {
  let value = n;
  value += 2;
  return ((offset = value) => value + offset)();
}

export function eachIterationHasItsVariables(n: number) {
  const readers: (() => number)[] = [];
  for (let i = 0; i < n; i++) readers.push(() => i);
  for (let i = 0, first = () => i; i < 4; i++) (readers.push(first, () => i++), i++);
  for (let i = 0; i < n; readers.push(() => i), i++);
  for (var shared = 0; shared < n; shared++) readers.push(() => shared);
  for (let value of [1, 2]) {
    readers.push(() => value);
    value += n;
  }
  let outer = 0;
  while (outer < n) {
    const inner = outer++;
    readers.push(() => inner * 10 + outer);
  }
  return readers.map((read) => read());
}

export function hoistedFunctions(n: number) {
  const before = even(n);
  const later = n + 1;
  function even(value: number): boolean {
    return value === 0 || odd(value - 1);
  }
  function odd(value: number): boolean {
    return value !== 0 && even(value - 1);
  }
  function readLater() {
    return later;
  }
  const sum = (value: number): number => (value === 0 ? 0 : value + sum(value - 1));
  return [before, readLater(), sum(n)];
}

export function namesAndLengths(n: number) {
  const named = (a: number, b = n, c = 0) => a + b + c;
  const object = { key: (a: number, ...rest: number[]) => a + rest.length, method() {} };
  function declared(this: unknown, a: number, b: number) {
    return a + b;
  }
  return [named, object.key, object.method, declared, () => n].map((fn) => [fn.name, fn.length]);
}

export function receivers(n: number) {
  const object = {
    n,
    viaArrow() {
      return (
        () => () =>
          this.n
      )()();
    },
    plain: function (this: unknown) {
      return this === undefined;
    },
  };
  const { plain } = object;
  return [object.viaArrow(), object.plain(), plain(), (object.plain as () => boolean)()];
}

export function closuresEscape(n: number, log: Log) {
  let calls = 0;
  const sorted = [3, n, 1].sort((a, b) => (calls++, a - b));
  return [sorted, calls, log((...values: number[]) => values.length + calls)(1, 2)];
}

export function mapsAndFilters(n: number, log: Log) {
  const list = [1, undefined, , n, ,];
  return [
    list.map((value, index, array) => log([value, index, array === list])),
    list.filter((value) => log(value) !== 1),
    list.forEach((value) => log(value)),
  ];
}

export function searches(n: number, log: Log) {
  const list = [1, , 2, 1];
  const matches = (value: number | undefined) => log(value) === n;
  return [
    list.some(matches),
    list.every((value) => log(value)! > n - 1),
    list.find(matches),
    list.findIndex(matches),
    list.findLast(matches),
    list.findLastIndex(matches),
  ];
}

export function reductions(n: number, log: Log) {
  const list = [, "a", , "b", "c", ,].slice(n * 2);
  const join = (text: string | undefined, value: string | undefined, index: number) =>
    log(`${text}${value}${index}`);
  return [
    list.reduce(join, undefined),
    list.reduceRight(join, ">"),
    list.reduce(join),
    list.reduceRight(join),
  ];
}

export function callbacksChangeTheArray(n: number) {
  const list = [1, 2, 3];
  return list.map((value, index) => {
    if (index === 0 && n === 0) list.push(4);
    if (index === 0 && n === 1) list.pop();
    if (index === 0 && n === 2) list[2] = 9;
    return index === 1 && n === 3 ? fail("callback") : value;
  });
}

export function callbackReceiver(n: number) {
  return [1, 2].map(
    function (this: { n: number }, value) {
      return this.n + value;
    },
    { n },
  );
}

export function arraysOfOtherKinds(n: number) {
  return [new Int8Array([n, 100]).map((value) => value * 2)[1], Object.freeze([n]).map(String)];
}
