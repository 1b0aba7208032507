/** The pure functions of `math`. Perigord's own can run on a GPU too. */
import { cos as cosine, exp as exponential, log as logarithm, sin as sine } from "perigord";
import type { BuiltinNode } from "../../nodes/builtin";
import { power } from "../../nodes/operators/arithmetic";
import type { Arguments, Result } from "../../runtime/values";
import { exponentOf, scale } from "./exponents";

const RADIANS_PER_DEGREE = Math.PI / 180;

// prettier-ignore
export const MATH_FUNCTIONS = {
  abs, ceil, floor, sqrt, exp, log, log10, sin, cos, tan, asin, acos, atan, sinh, cosh, tanh, deg,
  rad, atan2, pow, fmod, min, max, modf, frexp, ldexp,
};

export function abs(node: BuiltinNode, args: Arguments): number {
  return Math.abs(node.number(args, 1));
}

export function ceil(node: BuiltinNode, args: Arguments): number {
  return Math.ceil(node.number(args, 1));
}

export function floor(node: BuiltinNode, args: Arguments): number {
  return Math.floor(node.number(args, 1));
}

export function sqrt(node: BuiltinNode, args: Arguments): number {
  return Math.sqrt(node.number(args, 1));
}

export function exp(node: BuiltinNode, args: Arguments): number {
  return exponential(node.number(args, 1));
}

export function log(node: BuiltinNode, args: Arguments): number {
  return logarithm(node.number(args, 1));
}

export function log10(node: BuiltinNode, args: Arguments): number {
  return Math.log10(node.number(args, 1));
}

export function sin(node: BuiltinNode, args: Arguments): number {
  return sine(node.number(args, 1));
}

export function cos(node: BuiltinNode, args: Arguments): number {
  return cosine(node.number(args, 1));
}

export function tan(node: BuiltinNode, args: Arguments): number {
  return Math.tan(node.number(args, 1));
}

export function asin(node: BuiltinNode, args: Arguments): number {
  return Math.asin(node.number(args, 1));
}

export function acos(node: BuiltinNode, args: Arguments): number {
  return Math.acos(node.number(args, 1));
}

export function atan(node: BuiltinNode, args: Arguments): number {
  return Math.atan(node.number(args, 1));
}

export function sinh(node: BuiltinNode, args: Arguments): number {
  return Math.sinh(node.number(args, 1));
}

export function cosh(node: BuiltinNode, args: Arguments): number {
  return Math.cosh(node.number(args, 1));
}

export function tanh(node: BuiltinNode, args: Arguments): number {
  return Math.tanh(node.number(args, 1));
}

export function deg(node: BuiltinNode, args: Arguments): number {
  return node.number(args, 1) / RADIANS_PER_DEGREE;
}

export function rad(node: BuiltinNode, args: Arguments): number {
  return node.number(args, 1) * RADIANS_PER_DEGREE;
}

export function atan2(node: BuiltinNode, args: Arguments): number {
  return Math.atan2(node.number(args, 1), node.number(args, 2));
}

export function pow(node: BuiltinNode, args: Arguments): number {
  return power(node.number(args, 1), node.number(args, 2));
}

export function fmod(node: BuiltinNode, args: Arguments): number {
  return node.number(args, 1) % node.number(args, 2);
}

/** @ExplodeLoop */
export function min(node: BuiltinNode, args: Arguments): number {
  let least = node.number(args, 1);
  for (let n = 2; n < args.length; n++) {
    const x = node.number(args, n);
    if (x < least) least = x;
  }
  return least;
}

/** @ExplodeLoop */
export function max(node: BuiltinNode, args: Arguments): number {
  let greatest = node.number(args, 1);
  for (let n = 2; n < args.length; n++) {
    const x = node.number(args, n);
    if (x > greatest) greatest = x;
  }
  return greatest;
}

export function modf(node: BuiltinNode, args: Arguments): Result {
  const x = node.number(args, 1);
  const whole = Math.trunc(x);
  // A fraction of zero has the sign of x, also for the infinities.
  return [whole, x === whole ? (x === 0 ? x : 0 * Math.sign(x)) : x - whole];
}

export function frexp(node: BuiltinNode, args: Arguments): Result {
  const x = node.number(args, 1);
  if (x === 0 || !Number.isFinite(x)) return [x, 0];
  const exponent = exponentOf(x);
  return [scale(x, -exponent), exponent];
}

export function ldexp(node: BuiltinNode, args: Arguments): number {
  return scale(node.number(args, 1), node.integer(args, 2));
}
