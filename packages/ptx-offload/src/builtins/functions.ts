/** The functions that kernels have: those of JavaScript that are exact, and the framework's own. */
import {
  cos,
  exp,
  highWord,
  log,
  pow,
  powerOfTwo,
  signature,
  sin,
} from "perigord/runtime/internal";
import * as ranges from "./ranges";
import {
  BINARY,
  BITWISE,
  byDomain,
  COMPARISON,
  double,
  FLOAT_BINARY,
  FLOAT_UNARY,
  type KernelBuiltin,
  PREDICATE,
  UNARY,
} from "./record";

type Host = KernelBuiltin["host"];
type Details = Omit<KernelBuiltin, "name" | "summary" | "host">;

function standard(
  owner: "Math" | "Number" | "Object",
  host: Host,
  details: Details,
): KernelBuiltin {
  const path = `${owner}.${host.name}`;
  return { name: host.name, summary: `\`${path}\``, host, threadSource: path, ...details };
}

/** PTX orders -0 below 0 as JavaScript does, but drops a NaN operand. */
function extremum(host: Host, range: ranges.RangeRule): KernelBuiltin {
  const plain = `${host.name}.$T $r, $a, $b`;
  const float = `${plain}; setp.nan.f64 $p0, $a, $b; selp.f64 $r, ${double(NaN)}, $r, $p0`;
  return standard("Math", host, { overloads: BINARY, ptx: byDomain(plain, float), range });
}

function rounding(host: Host, mode: string): KernelBuiltin {
  const ptx = byDomain("mov.$T $r, $a", `cvt.${mode}.f64.f64 $r, $a`);
  return standard("Math", host, { overloads: UNARY, ptx, range: ranges.same });
}

function numberTest(host: (a: unknown) => boolean, float: string): KernelBuiltin {
  const [bits, range] = host(0) ? [-1, ranges.TRUE] : [0, ranges.FALSE];
  const ptx = byDomain(`mov.pred $r, ${bits}`, float);
  return standard("Number", host, {
    overloads: PREDICATE,
    ptx,
    range: () => range,
    ignoresSignOfZero: true,
  });
}

function isBelow(bound: number): string {
  return `abs.f64 $d0, $a; setp.lt.f64 $r, $d0, ${double(bound)}`;
}

function isWholeBelow(bound: number): string {
  return `${isBelow(bound)}; cvt.rzi.f64.f64 $d0, $a; setp.eq.f64 $p0, $d0, $a; and.pred $r, $r, $p0`;
}

function elementary(host: Host, summary: string): KernelBuiltin {
  return {
    name: host.name,
    summary,
    host,
    overloads: host.length === 1 ? FLOAT_UNARY : FLOAT_BINARY,
  };
}

const IS_SAME_DOUBLE = `
  mov.b64 $l0, $a; mov.b64 $l1, $b; setp.eq.s64 $r, $l0, $l1;
  setp.nan.f64 $p0, $a, $a; setp.nan.f64 $p1, $b, $b; and.pred $p0, $p0, $p1; or.pred $r, $r, $p0`;

export const FUNCTIONS: readonly KernelBuiltin[] = [
  standard("Math", Math.abs, { overloads: UNARY, ptx: "abs.$T $r, $a", range: ranges.absolute }),
  extremum(Math.min, ranges.minimum),
  extremum(Math.max, ranges.maximum),
  rounding(Math.floor, "rmi"),
  rounding(Math.ceil, "rpi"),
  rounding(Math.trunc, "rzi"),
  standard("Math", Math.sqrt, { overloads: FLOAT_UNARY, ptx: "sqrt.rn.f64 $r, $a" }),
  standard("Math", Math.fround, {
    overloads: FLOAT_UNARY,
    ptx: "cvt.rn.f32.f64 $f0, $a; cvt.f64.f32 $r, $f0",
  }),
  standard("Math", Math.imul, { overloads: BITWISE, ptx: "mul.lo.s32 $r, $a, $b" }),
  numberTest(Number.isSafeInteger, isWholeBelow(2 ** 53)),
  numberTest(Number.isInteger, isWholeBelow(Infinity)),
  numberTest(Number.isFinite, isBelow(Infinity)),
  numberTest(Number.isNaN, "setp.nan.f64 $r, $a, $a"),
  standard("Object", Object.is, {
    overloads: COMPARISON,
    ptx: byDomain("setp.eq.$T $r, $a, $b", IS_SAME_DOUBLE),
    range: ranges.equal,
  }),
  elementary(exp, "The exponential function"),
  elementary(log, "The natural logarithm"),
  elementary(sin, "The sine"),
  elementary(cos, "The cosine"),
  elementary(pow, "A power, with the special cases of `Math.pow`"),
  {
    name: "highWord",
    summary: "The upper 32 bits of a double",
    overloads: signature("(f64) -> i32"),
    host: highWord,
    ptx: "mov.b64 $l0, $a; shr.s64 $l0, $l0, 32; cvt.u32.u64 $r, $l0",
    threadSource: `((bits) => (a) => (bits.setFloat64(0, a, true), bits.getInt32(4, true)))(
      new DataView(new ArrayBuffer(8)))`,
  },
  {
    name: "powerOfTwo",
    summary: "`2 ** k`, for `k` from -1022 to 1023",
    overloads: signature("(i32) -> f64"),
    host: powerOfTwo,
    ptx: "add.s32 $i0, $a, 1023; and.b32 $i0, $i0, 2047; cvt.u64.u32 $l0, $i0; shl.b64 $l0, $l0, 52; mov.b64 $r, $l0",
    threadSource: `((powers) => (k) => powers[(k + 1023) & 2047])(
      new Float64Array(BigInt64Array.from({ length: 2048 }, (_, field) => BigInt(field) << 52n).buffer))`,
  },
];
