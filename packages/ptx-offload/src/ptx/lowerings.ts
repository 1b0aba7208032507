/**
 * The PTX for each operation, in each domain that it has. Every result has the bits that JavaScript
 * gives. Floating arithmetic says `.rn`, without which a product and a sum would be fused.
 */
import type { DomainOf, OperationName } from "../kernel/operations";
import { type Assembler, double, type RegisterType, type Term } from "./assembler";

type Emit = (code: Assembler, a: Term, b: Term) => Term;

export interface Lowering {
  /** On doubles. */
  readonly float: Emit;
  /** On safe integers in 64-bit registers. The caller checks that the result is safe too. */
  readonly integer: Emit;
  /** A bound on the absolute value of the integer result, given those of the operands. */
  readonly magnitude?: (a: number, b: number) => number;
  /** On 32-bit registers. */
  readonly int32: Emit;
  /** On predicates. */
  readonly boolean: Emit;
}

type Needs = {
  float: Pick<Lowering, "float">;
  either: Pick<Lowering, "float" | "integer" | "magnitude">;
  int32: Pick<Lowering, "int32">;
  boolean: Pick<Lowering, "boolean">;
};

const ZERO = double(0);
const INFINITY = double(Infinity);

function unary(type: RegisterType, instruction: string): Emit {
  return (code, a) => code.compute(type, instruction, a);
}

function binary(type: RegisterType, instruction: string): Emit {
  return (code, a, b) => code.compute(type, instruction, a, b);
}

function additive(name: string): Needs["either"] {
  return {
    float: binary("f64", `${name}.rn.f64`),
    integer: binary("b64", `${name}.s64`),
    magnitude: (a, b) => a + b,
  };
}

function signChange(name: string): Needs["either"] {
  return {
    float: unary("f64", `${name}.f64`),
    integer: unary("b64", `${name}.s64`),
    magnitude: (a) => a,
  };
}

/** PTX orders -0 below 0 as JavaScript does, but drops a NaN operand. */
function extremum(name: string): Needs["either"] {
  return {
    float(code, a, b) {
      const result = code.compute("f64", `${name}.f64`, a, b);
      return code.compute("f64", "selp.f64", double(NaN), result, code.test("nan.f64", a, b));
    },
    integer: binary("b64", `${name}.s64`),
    magnitude: Math.max,
  };
}

/** PTX clamps the count, where JavaScript takes its low five bits. */
function shift(instruction: string): Needs["int32"] {
  return {
    int32: (code, a, b) =>
      code.compute("b32", instruction, a, code.compute("b32", "and.b32", b, 31)),
  };
}

function comparison(integer: string, float: string = integer): Needs["either"] {
  return {
    float: binary("pred", `setp.${float}.f64`),
    integer: binary("pred", `setp.${integer}.s64`),
  };
}

export function predicate(code: Assembler, value: boolean): Term {
  return code.compute("pred", "mov.pred", value ? -1 : 0);
}

function isBelow(code: Assembler, a: Term, bound: number): Term {
  return code.test("lt.f64", code.compute("f64", "abs.f64", a), double(bound));
}

function isWholeBelow(bound: number): Needs["either"] {
  return {
    float(code, a) {
      const isWhole = code.test("eq.f64", code.compute("f64", "cvt.rzi.f64.f64", a), a);
      return code.compute("pred", "and.pred", isWhole, isBelow(code, a, bound));
    },
    integer: (code) => predicate(code, true),
  };
}

/** Long division in binary, since PTX has no floating remainder. Every step is exact. */
function floatRemainder(code: Assembler, a: Term, b: Term): Term {
  const [grow, shrink, done] = [code.newLabel(), code.newLabel(), code.newLabel()];
  const result = code.compute("f64", "mov.f64", double(NaN));
  const rest = code.compute("f64", "abs.f64", a);
  const divisor = code.compute("f64", "abs.f64", b);
  code.jumpIf(code.test("geu.f64", rest, INFINITY), done);
  code.jumpIf(code.test("equ.f64", divisor, ZERO), done);
  code.emit("mov.f64", result, a);
  code.jumpIf(code.test("lt.f64", rest, divisor), done);
  const multiple = code.compute("f64", "mov.f64", divisor);
  code.place(grow);
  const twice = code.compute("f64", "add.rn.f64", multiple, multiple);
  code.jumpIf(code.test("gt.f64", twice, rest), shrink);
  code.emit("mov.f64", multiple, twice);
  code.emit("bra", grow);
  code.place(shrink);
  code.emit(`@${code.test("ge.f64", rest, multiple)} sub.rn.f64`, rest, rest, multiple);
  code.emit("mul.rn.f64", multiple, multiple, double(0.5));
  code.jumpIf(code.test("ge.f64", rest, divisor), shrink);
  code.emit("copysign.f64", result, a, rest);
  code.place(done);
  return result;
}

function isSameValue(code: Assembler, a: Term, b: Term): Term {
  const [left, right] = [a, b].map((term) => code.compute("b64", "mov.b64", term));
  const areNaN = [a, b].map((term) => code.test("nan.f64", term, term));
  const bothNaN = code.compute("pred", "and.pred", ...areNaN);
  return code.compute("pred", "or.pred", code.test("eq.s64", left, right), bothNaN);
}

/** JavaScript's ToInt32, which wraps where PTX's conversions saturate. */
export function wrapToInt32(code: Assembler, a: Term): Term {
  const scaled = code.compute("f64", "mul.rn.f64", a, double(2 ** -32));
  const turns = code.compute("f64", "cvt.rzi.f64.f64", scaled);
  const high = code.compute("f64", "mul.rn.f64", turns, double(2 ** 32));
  const low = code.compute("b64", "cvt.rzi.s64.f64", code.compute("f64", "sub.rn.f64", a, high));
  const bits = code.compute("b32", "cvt.u32.u64", low);
  return code.compute("b32", "selp.b32", bits, 0, isBelow(code, a, Infinity));
}

const TABLE: { [Name in OperationName]: Needs[DomainOf<Name>] } = {
  "+": additive("add"),
  "-": additive("sub"),
  "*": {
    float: binary("f64", "mul.rn.f64"),
    integer: binary("b64", "mul.lo.s64"),
    magnitude: (a, b) => a * b,
  },
  "%": {
    float: floatRemainder,
    integer(code, a, b) {
      code.failIf("eq.s64", b, 0);
      return code.compute("b64", "rem.s64", a, b);
    },
    magnitude: Math.min,
  },
  "/": { float: binary("f64", "div.rn.f64") },
  negate: signChange("neg"),
  "~": { int32: unary("b32", "not.b32") },
  "&": { int32: binary("b32", "and.b32") },
  "|": { int32: binary("b32", "or.b32") },
  "^": { int32: binary("b32", "xor.b32") },
  "<<": shift("shl.b32"),
  ">>": shift("shr.s32"),
  ">>>": shift("shr.u32"),
  "<": comparison("lt"),
  "<=": comparison("le"),
  ">": comparison("gt"),
  ">=": comparison("ge"),
  "===": comparison("eq"),
  "!==": comparison("ne", "neu"),
  "!": { boolean: unary("pred", "not.pred") },
  differs: { boolean: binary("pred", "xor.pred") },
  isTruthy: {
    float: (code, a) => code.test("ne.f64", a, ZERO),
    integer: (code, a) => code.test("ne.s64", a, 0),
  },
  abs: signChange("abs"),
  min: extremum("min"),
  max: extremum("max"),
  sqrt: { float: unary("f64", "sqrt.rn.f64") },
  floor: { float: unary("f64", "cvt.rmi.f64.f64") },
  ceil: { float: unary("f64", "cvt.rpi.f64.f64") },
  trunc: { float: unary("f64", "cvt.rzi.f64.f64") },
  fround: {
    float: (code, a) =>
      code.compute("f64", "cvt.f64.f32", code.compute("f32", "cvt.rn.f32.f64", a)),
  },
  imul: { int32: binary("b32", "mul.lo.s32") },
  isSafeInteger: isWholeBelow(2 ** 53),
  isInteger: isWholeBelow(Infinity),
  isFinite: {
    float: (code, a) => isBelow(code, a, Infinity),
    integer: (code) => predicate(code, true),
  },
  isNaN: {
    float: (code, a) => code.test("nan.f64", a, a),
    integer: (code) => predicate(code, false),
  },
  is: { float: isSameValue },
};

/** An operation has only the members for its own domain, which the type of `TABLE` ensures. */
export const LOWERINGS = TABLE as Readonly<Record<OperationName, Lowering>>;
