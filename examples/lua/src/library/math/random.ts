/**
 * `math.random`, with the sequence of glibc's `rand`, so that a seed gives what it gives under
 * `lua5.1` on Linux. That is a lagged Fibonacci generator: r[i] = r[i - 3] + r[i - 31] mod 2^32.
 */
import { NeverInline } from "perigord";
import type { BuiltinNode } from "../../nodes/builtin";
import type { Builtin } from "../../runtime/functions";
import { type Arguments, NO_VALUES, type Result } from "../../runtime/values";

const RAND_MAX = 0x7fffffff;
const LONG_LAG = 31;
const SHORT_LAG = 3;
const DISCARDED = 310;

export class RandomGenerator {
  /** The last 32 values, in a ring, and then the place of the next one. */
  private readonly state = new Int32Array(33);

  constructor() {
    this.seed(1);
  }

  @NeverInline
  seed(seed: number): void {
    const { state } = this;
    state[0] = seed | 0 || 1;
    for (let i = 1; i < LONG_LAG; i++) {
      const product = (16807 * state[i - 1]) % RAND_MAX;
      state[i] = product < 0 ? product + RAND_MAX : product;
    }
    for (let i = LONG_LAG; i < LONG_LAG + SHORT_LAG; i++) state[i & 31] = state[i - LONG_LAG];
    state[32] = (LONG_LAG + SHORT_LAG) & 31;
    for (let i = 0; i < DISCARDED; i++) this.next();
  }

  /** A number from 0 up to, but not including, 1. */
  next(): number {
    const { state } = this;
    const i = state[32];
    const sum = (state[(i - SHORT_LAG) & 31] + state[(i - LONG_LAG) & 31]) | 0;
    state[i] = sum;
    state[32] = (i + 1) & 31;
    return ((sum >>> 1) % RAND_MAX) / RAND_MAX;
  }
}

export function generatorOf(args: Arguments): RandomGenerator {
  return (args[0] as Builtin).upvalue as RandomGenerator;
}

export function random(node: BuiltinNode, args: Arguments): number {
  const fraction = generatorOf(args).next();
  if (args.length === 1) return fraction;
  if (args.length > 3) node.fail("wrong number of arguments");
  const low = args.length === 2 ? 1 : node.integer(args, 1);
  const high = args.length === 2 ? node.integer(args, 1) : node.integer(args, 2);
  if (low > high) node.badArgument(args.length - 1, "interval is empty");
  return Math.floor(fraction * (high - low + 1)) + low;
}

export function randomseed(node: BuiltinNode, args: Arguments): Result {
  generatorOf(args).seed(node.integer(args, 1));
  return NO_VALUES;
}
