/* eslint-disable -- The corpus is made of the odd corners that lint rules keep out of real code. */
import { counting, fail, type Log } from "./support";

export function loops(n: number, log: Log) {
  let total = 0;
  for (let i = 0, j = 9; i < j; i++, j--) {
    if (i === n) continue;
    total += j;
  }
  while (total > 10) total -= 7;
  do {
    if (log(total) % 2 === 0) continue;
    total += 2;
  } while (--total > n && total % 2 === 0);
  for (;;) if (++total > 15) return total;
}

export function labels(n: number, log: Log) {
  outer: for (const i of [0, 1, 2]) {
    inner: for (let j = 0; j < 3; j++) {
      block: {
        if (j === n) continue outer;
        if (i === n) break inner;
        if (i + j === 1) break block;
        if (i + j === 4) break outer;
        log([i, j]);
      }
    }
  }
}

export function variablesStartUndefined(n: number, log: Log) {
  for (let i = 0; i < 3; i++) {
    let fresh: number | undefined;
    var kept: number | undefined;
    log([fresh, kept]);
    fresh = kept = i + n;
    log(fresh);
  }
  var n = n + 1;
  return [kept, n];
}

export function shadowing(n: number, log: Log) {
  const value = n;
  {
    const value = "inner";
    log(value);
  }
  const before = n++;
  return [value, before, n];
}

export function switches(n: number, log: Log) {
  for (let i = 0; i < 2; i++) {
    switch (n) {
      case log(0):
        log("zero");
      // falls through
      default:
        log("default");
        break;
      case log((n = 1)):
        continue;
      case log(2): {
        log("two");
      }
    }
    log("after");
  }
}

export function catches(n: number, log: Log) {
  let progress = 0;
  try {
    progress = 1;
    progress = n === 0 ? fail("first") : 2;
    try {
      if (n === 1) throw { code: 7 };
    } catch ({ code }: any) {
      log(code);
      throw "again";
    }
    if (n === 2) (undefined as any).missing;
  } catch (error) {
    return [progress, error instanceof Error ? error.name : error];
  }
  try {
    fail("ignored");
  } catch {
    return progress;
  }
}

export function finallyOnEveryWayOut(n: number, log: Log) {
  for (let i = 0; i < 2; i++) {
    try {
      try {
        if (n === 0) continue;
        if (n === 1) break;
        if (n === 2) return i;
        fail("thrown");
      } finally {
        log(++i);
      }
    } finally {
      log("outer");
    }
  }
  return "end";
}

export function finallyOverrides(n: number, log: Log) {
  for (const _ of [1]) {
    try {
      if (n < 2) return log("first");
      fail("lost");
    } catch (error) {
      log("caught");
      throw error;
    } finally {
      if (n === 0) fail("from finally");
      if (n === 1) continue;
      if (n === 2) return "second";
    }
  }
  return "end";
}

export function forOfSeesChanges(n: number, log: Log) {
  let list = [1, , 3];
  const original = list;
  for (let value of list) {
    if (value === 1 && n > 0) original.push(-n);
    if (n === 3) original.length = 2;
    list = [];
    value = log(value);
    log(value);
  }
}

export function forOfOtherIterables(n: number, log: Log) {
  for (const element of new Float64Array([n, 0.5])) log(element);
  for (const character of "a😀") log(character);
  for (const [key, value] of new Map([[n, "value"]])) log([key, value]);
  const box = { last: 0 };
  for (box.last of new Set([4, n]));
  return box;
}

export function forOfCloses(n: number, log: Log) {
  outer: for (const round of [0, 1]) {
    for (const value of counting(3, log)) {
      if (value === 0) continue;
      if (n === 0) break;
      if (n === 1) continue outer;
      if (n === 2) return round;
    }
  }
}

export function errorsOfClosing(n: number, log: Log) {
  for (const value of counting(2, log, true)) {
    if (value === n) fail("body");
    if (n === 2) break;
  }
}

export function forIn(n: number, log: Log) {
  const object: Record<string, number> = Object.assign(Object.create({ z: 0 }), {
    a: 1,
    b: 2,
    1: 3,
  });
  for (const key in object) {
    if (n === 1) delete object.b;
    if (log(key) === "a" && n === 2) break;
  }
}
