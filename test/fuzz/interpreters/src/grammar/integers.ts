/** Methods of exact and of unbounded arithmetic, whose checks the compiler deletes by ranges. */
import { code, type Fragment } from "../fragment";
import type { Place } from "./place";

const LITERALS = [
  0,
  1,
  -1,
  2,
  7,
  -10,
  65536,
  1103515245,
  2 ** 31 - 1,
  -(2 ** 31),
  2 ** 52,
  2 ** 53 - 1,
];
const EXACT = ["addExact", "subtractExact", "multiplyExact", "divideExact", "remainderExact"];
const DEPTH = 3;

function exactTerm(at: Place, depth: number): string {
  if (depth === 0) return at.pick("left", "right", `asInt(${at.pick(...LITERALS)})`);
  const term = (): string => exactTerm(at, at.random.below(depth));
  return at.random.weighted(
    [5, () => `${at.pick(...EXACT)}(${term()}, ${term()})`],
    [1, () => `negateExact(${term()})`],
    [2, () => `asInt(${term()} ${at.pick("&", "|", ">>", ">>>", "<<")} ${term()})`],
    [2, () => `(${term()} ${at.pick("<", "<=", ">", "===")} ${term()} ? ${term()} : ${term()})`],
  );
}

function bigTerm(at: Place, depth: number): string {
  if (depth === 0) return at.pick("BigInt(left)", "BigInt(right)", `(${at.pick(...LITERALS)}n)`);
  const term = (): string => bigTerm(at, at.random.below(depth));
  return at.random.weighted(
    [6, () => `(${term()} ${at.pick("+", "-", "*", "*", "%", "/", "&")} ${term()})`],
    [1, () => `(${term()} ${at.pick("<<", ">>")} ${at.pick(1, 31, 40)}n)`],
    [1, () => `BigInt.${at.pick("asIntN", "asUintN")}(${at.pick(32, 64)}, ${term()})`],
  );
}

export function integerArithmetic(at: Place): Fragment {
  const modulus = at.pick("2147483648n", "1000003n", "(BigInt(right) * 2n + 1n)");
  // A product that outgrows a double, and a remainder that fits one, have a path of their own.
  const dividend = at.random.oneIn(2)
    ? bigTerm(at, DEPTH)
    : `(BigInt(left | 0) * ${at.pick("1103515245n", "-6364136223n", "BigInt(right)")} + ${bigTerm(at, 0)})`;
  const body = at.random.oneIn(2)
    ? `try { return ${exactTerm(at, DEPTH)}; }
       catch (thrown) { if (thrown instanceof ArithmeticException) return 0.5; throw thrown; }`
    : `return Number(normalizeInteger(${dividend} % ${modulus}));`;
  const method = at.member(
    "compute",
    (name) => code`private ${name}(left: int, right: int): number { ${body} }`,
  );
  return code`${method}(toInt(${at.number()}), toInt(${at.number()}))`;
}
