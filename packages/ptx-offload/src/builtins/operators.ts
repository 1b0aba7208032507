/**
 * JavaScript's operators, as builtins. Floating arithmetic says `.rn`, without which the driver
 * would fuse a product and a sum.
 */
import { applyOperator, type Operator } from "perigord/ir";
import { signature } from "perigord/runtime/internal";
import {
  BINARY,
  BITWISE,
  byDomain,
  COMPARISON,
  double,
  FLOAT_BINARY,
  type KernelBuiltin,
  PREDICATE,
  TO_INT32,
  UNARY,
} from "./record";
import * as ranges from "./ranges";

type Details = Omit<KernelBuiltin, "name" | "summary" | "host">;

function operator(symbol: Operator, details: Details, name: string = symbol): KernelBuiltin {
  const host =
    details.overloads[0].parameters.length === 1
      ? (a: number) => applyOperator(symbol, a) as number
      : (a: number, b: number) => applyOperator(symbol, a, b) as number;
  return { name, summary: "JavaScript's operator", operator: symbol, host, ...details };
}

function arithmetic(symbol: Operator, integer: string, range: ranges.RangeRule): KernelBuiltin {
  const float = `${integer.slice(0, 3)}.rn.f64 $r, $a, $b`;
  return operator(symbol, {
    overloads: BINARY,
    ptx: byDomain(`${integer}.$T $r, $a, $b`, float),
    range,
  });
}

function comparison(symbol: Operator, test: string, range: ranges.RangeRule): KernelBuiltin {
  // Of the six, only `!==` holds for NaN.
  const ptx = byDomain(
    `setp.${test}.$T $r, $a, $b`,
    `setp.${test.replace("ne", "neu")}.f64 $r, $a, $b`,
  );
  return operator(symbol, { overloads: COMPARISON, ptx, range, ignoresSignOfZero: true });
}

/** PTX clamps a shift's count, where JavaScript takes its low five bits. */
function shift(instruction: string, result: string = "$r"): string {
  return `and.b32 $i0, $b, 31; ${instruction} ${result}, $a, $i0`;
}

/**
 * The ISA leaves open how `div` and `rem` round for negative operands, so they divide magnitudes.
 * A remainder then takes the sign of the dividend, and a quotient that of the product.
 */
function ofMagnitudes(opcode: "div" | "rem", floatPtx: string): KernelBuiltin["ptx"] {
  const ptx = (bits: number, t: string): string =>
    `abs.$T ${t}0, $a; abs.$T ${t}1, $b; ${opcode}.u${bits} $r, ${t}0, ${t}1;
    ${opcode === "rem" ? `mov.$T ${t}2, $a` : `xor.b${bits} ${t}2, $a, $b`};
    setp.lt.$T $p0, ${t}2, 0; @$p0 neg.$T $r, $r`;
  return { i32: ptx(32, "$i"), i64: ptx(64, "$l"), f64: floatPtx };
}

const FLOAT_QUOTIENT = "div.rn.f64 $r, $a, $b; cvt.rzi.f64.f64 $r, $r";

/** Long division in binary, since PTX has no floating remainder. Every step is exact. */
const FLOAT_REMAINDER = `
  mov.f64 $r, ${double(NaN)}; abs.f64 $d0, $a; abs.f64 $d1, $b;
  setp.geu.f64 $p0, $d0, ${double(Infinity)}; @$p0 bra $L2;
  setp.equ.f64 $p0, $d1, ${double(0)}; @$p0 bra $L2;
  mov.f64 $r, $a; setp.lt.f64 $p0, $d0, $d1; @$p0 bra $L2;
  mov.f64 $d2, $d1;
  $L0: add.rn.f64 $d3, $d2, $d2; setp.gt.f64 $p0, $d3, $d0; @$p0 bra $L1;
  mov.f64 $d2, $d3; bra $L0;
  $L1: setp.ge.f64 $p0, $d0, $d2; @$p0 sub.rn.f64 $d0, $d0, $d2;
  mul.rn.f64 $d2, $d2, ${double(0.5)}; setp.ge.f64 $p0, $d0, $d1; @$p0 bra $L1;
  copysign.f64 $r, $a, $d0;
  $L2:`;

/** It wraps, where PTX's conversions saturate. */
const FLOAT_TO_INT32 = `
  abs.f64 $d0, $a; setp.lt.f64 $p0, $d0, ${double(2 ** 63)}; mov.f64 $d1, $a; @$p0 bra $L0;
  mul.rn.f64 $d1, $a, ${double(2 ** -32)}; cvt.rzi.f64.f64 $d1, $d1;
  mul.rn.f64 $d1, $d1, ${double(2 ** 32)}; sub.rn.f64 $d1, $a, $d1;
  setp.lt.f64 $p0, $d0, ${double(Infinity)}; selp.f64 $d1, $d1, ${double(0)}, $p0;
  $L0: cvt.rzi.s64.f64 $l0, $d1; cvt.u32.u64 $r, $l0`;

export const OPERATORS: readonly KernelBuiltin[] = [
  arithmetic("+", "add", ranges.sum),
  arithmetic("-", "sub", ranges.difference),
  arithmetic("*", "mul.lo", ranges.product),
  operator("/", { overloads: FLOAT_BINARY, ptx: "div.rn.f64 $r, $a, $b" }),
  operator("%", {
    overloads: BINARY,
    ptx: ofMagnitudes("rem", FLOAT_REMAINDER),
    range: ranges.remainder,
  }),
  operator("negate", { overloads: UNARY, ptx: "neg.$T $r, $a", range: ranges.negation }),
  operator("~", { overloads: signature("(i32) -> i32"), ptx: "not.b32 $r, $a" }),
  operator("&", { overloads: BITWISE, ptx: "and.b32 $r, $a, $b", range: ranges.masked }),
  operator("|", { overloads: BITWISE, ptx: "or.b32 $r, $a, $b" }),
  operator("^", { overloads: BITWISE, ptx: "xor.b32 $r, $a, $b" }),
  operator("<<", { overloads: BITWISE, ptx: shift("shl.b32") }),
  operator(">>", { overloads: BITWISE, ptx: shift("shr.s32"), range: ranges.shiftedDown }),
  operator(">>>", {
    overloads: signature("(i32, i32) -> i64"),
    ptx: `${shift("shr.u32", "$i1")}; cvt.u64.u32 $r, $i1`,
    range: () => ranges.between(0, 2 ** 32 - 1),
  }),
  comparison("<", "lt", ranges.less),
  comparison("<=", "le", ranges.atMost),
  comparison(">", "gt", (a, b) => ranges.less(b, a)),
  comparison(">=", "ge", (a, b) => ranges.atMost(b, a)),
  comparison("===", "eq", ranges.equal),
  comparison("!==", "ne", (a, b) => ranges.opposite(ranges.equal(a, b), b)),
  operator("!", {
    overloads: signature("(bool) -> bool"),
    ptx: "not.pred $r, $a",
    range: ranges.opposite,
  }),
  {
    name: "differs",
    summary: "`a !== b` on booleans",
    overloads: signature("(bool, bool) -> bool"),
    host: (a: boolean, b: boolean) => a !== b,
    ptx: "xor.pred $r, $a, $b",
    range: (a, b) => ranges.opposite(ranges.equal(a, b), b),
  },
  {
    name: "toNumber",
    summary: "A boolean as 0 or 1",
    overloads: signature("(bool) -> i32"),
    host: (a: boolean) => +a,
    ptx: "selp.b32 $r, 1, 0, $a",
  },
  {
    name: "isTruthy",
    summary: "A number as a condition",
    overloads: PREDICATE,
    host: (a: number) => !!a,
    ptx: byDomain("setp.ne.$T $r, $a, 0", `setp.ne.f64 $r, $a, ${double(0)}`),
    ignoresSignOfZero: true,
  },
  {
    name: "toInt32",
    summary: "The conversion that bitwise operators apply",
    overloads: TO_INT32,
    host: (a: number) => a | 0,
    ptx: { i32: "mov.s32 $r, $a", i64: "cvt.u32.u64 $r, $a", f64: FLOAT_TO_INT32 },
    range: ranges.wrapped,
    ignoresSignOfZero: true,
  },
  {
    name: "quotient",
    summary: "`Math.trunc(a / b)`",
    overloads: BINARY,
    host: (a: number, b: number) => Math.trunc(a / b),
    ptx: ofMagnitudes("div", FLOAT_QUOTIENT),
    range: ranges.quotient,
  },
  {
    name: "leftover",
    summary: "`a - Math.trunc(a / b) * b`",
    overloads: BINARY,
    host: (a: number, b: number) => a - Math.trunc(a / b) * b,
    ptx: ofMagnitudes("rem", `${FLOAT_QUOTIENT}; mul.rn.f64 $r, $r, $b; sub.rn.f64 $r, $a, $r`),
    range: (a, b) => ({ ...ranges.remainder(a, b), mayBeNegativeZero: false }),
  },
];
