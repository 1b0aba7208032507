/* eslint-disable -- The corpus is made of the odd corners that lint rules keep out of real code. */
import { addExact, asInt } from "perigord/runtime";
import * as runtime from "perigord/runtime";
import triple, {
  ABSENT,
  Color,
  convertible,
  double as twice,
  fail,
  Geometry,
  type Log,
  watched,
} from "./support";
import * as support from "./support";

const LIMIT = 2 ** 4 - 1;
const LABEL = `limit ${LIMIT}`;
const ONE = asInt(1);
enum Kind {
  First = "first",
  Second = "second",
}

function factorial(n: number): number {
  return n <= 1 ? 1 : n * factorial(n - 1);
}
const isEven = (n: number): boolean => n === 0 || isOdd(n - 1);
const isOdd = (n: number): boolean => n !== 0 && isEven(n - 1);

export function arithmetic(n: number) {
  const m = n - 2;
  return [
    m + 1,
    m * 0,
    m / 0,
    m % 2,
    m ** 2,
    -m,
    +m,
    ~m,
    m & 6,
    m | 8,
    m ^ 1,
    m << 30,
    m >> 1,
    m >>> 1,
  ];
}

export function comparisons(n: number) {
  const text: any = String(n);
  return [n < 2, n <= 2, n > 2, n >= 2, text == n, text != 1, text === n, !n, typeof text, NaN < n];
}

export function bigints(n: number) {
  let big = BigInt(n) * 0x10n - -3n;
  big++;
  return [big--, --big, -big, big << 70n, 100n / BigInt(n)];
}

export function literals() {
  return [
    -0,
    1e21,
    1_000,
    0.1,
    -Infinity,
    null,
    undefined,
    void 0,
    'a"b\\c`${d}\n\u2028é😀\ud800',
    "L1:",
    "",
  ];
}

export function constants(n: number) {
  const kind = n > 1 ? Kind.First : Kind.Second;
  return [LIMIT, LABEL, kind, Color.Blue, Color[5], Number.MAX_SAFE_INTEGER, Math.PI, ABSENT];
}

export function imports(n: number) {
  const sum = runtime.addExact(addExact(asInt(n), ONE), ONE);
  return [
    sum,
    twice(n),
    triple(n),
    support.TABLE.size,
    support.Color.Green,
    Geometry.square(n),
    support.Geometry.ORIGIN,
  ];
}

export function unexportedFunctions(n: number) {
  return [factorial(n + 2), isEven(n), [n, 3].map(factorial)];
}

export function shortCircuits(n: number, log: Log) {
  const maybe = [0, null, undefined, "x"][n];
  log(n) && log("and");
  log(n) || log("or");
  return [maybe ?? log("nullish"), maybe || log(1), maybe && log(2), n > 1 ? log("a") : log("b")];
}

export function conditions(n: number, log: Log) {
  if (!(log(n > 0) && !log(n > 2)) || (log(n === 1) ? log(true) : log(0))) return "taken";
  return "skipped";
}

export function operandsKeepTheirValues(n: number) {
  const list = [0, 0, 0, 0, 0, 0, 0, 0];
  const seen = [n, n++, n, (n = 1), n + (n = 2), (n += n += 1), n--, --n];
  list[n] = n = 5;
  n = n++;
  let other = 1;
  other = n - 5 || other;
  return [seen, list, n, other];
}

export function compoundAssignments(n: number, log: Log) {
  const box = { value: n, list: [1, 2] };
  log(box).value += log(2);
  log(box).list[log(n % 2)] **= 3;
  box.value <<= 1;
  return [box.list[0]++, --box.value, box];
}

export function logicalAssignments(n: number, log: Log) {
  const object = watched(log);
  object.a ||= log(5);
  object.b ??= n;
  object.b &&= log(7);
  let local: number | undefined = n > 1 ? undefined : n;
  return [(local ??= 8), (local ||= 9), (local &&= 10), object.b];
}

export function untypedUpdates(n: number, log: Log) {
  let value: any = ["5", 5n, convertible(5, log), null][n];
  return [value++, value, --value];
}

export function conversions(n: number, log: Log) {
  const value = convertible(n, log);
  return [
    value + 1,
    `${value}${log("next")}${value}`,
    value < convertible(2, log),
    -value,
    value == 1,
  ];
}

export function templates(n: number) {
  const symbol: any = Symbol("s");
  return [
    `${n}`,
    `${n}${n}`,
    `a${n > 1}b${null}c${BigInt(n)}`,
    `${[n, n]}`,
    n === 3 && `${symbol}`,
  ];
}

export function optionalChains(n: number, log: Log) {
  type Link = { next?: Link; list?: number[]; f?: (value: number) => unknown; tag: number };
  const full: Link = {
    tag: 1,
    next: { tag: 2 },
    list: [4],
    f(value) {
      return this.tag + value;
    },
  };
  const link = [undefined, null, { tag: 3 } as Link, full][n];
  const { f } = link ?? {};
  return [
    link?.next?.tag,
    link?.list?.[log(0)],
    link?.f?.(log(1)),
    link?.list?.map((value) => value + 1).length,
    f?.call(link, 2),
    link?.next!.tag,
  ];
}

export function objectLiterals(n: number, log: Log) {
  const key = n === 0 ? "__proto__" : `key${n}`;
  const object = { n, [log(key)]: log({ inherited: true }), 0x10: "a", "a b": 1, n2: undefined };
  return [Object.entries(object), "inherited" in object];
}

export function objectSpread(n: number, log: Log) {
  const absent = n > 1 ? undefined : { c: 0 };
  return Object.entries({ b: log(1), ...watched(log), a: log(n), ...absent });
}

export function deletion(n: number) {
  const object: Record<string, number> = { k0: 0, k1: 1 };
  return [delete object[`k${n}`], "k1" in object, object, object instanceof Object];
}

export function regularExpressions(n: number) {
  const found = [];
  for (let i = 0; i <= n; i++) found.push(/\/(\d)/g.exec("/1/2")?.[1]);
  return found;
}

export function argumentsRunBeforeTheCallFails(n: number, log: Log) {
  const object: any = [undefined, {}, { f: 1 }, { f: fail }][n];
  return object.f(log("argument"));
}
