/** LuaJIT's `bit`: operations on 32 bits, with signed results. */
import type { LuaLanguage } from "../language";
import type { BuiltinNode } from "../nodes/builtin";
import type { LuaTable } from "../runtime/table";
import type { Arguments } from "../runtime/values";

/** In a sum with this, a double has no bits left for a fraction. */
const ROUNDER = 2 ** 52 + 2 ** 51;

export function openBit(lua: LuaLanguage): LuaTable {
  return lua.newLibrary({
    tobit,
    tohex,
    bnot,
    band,
    bor,
    bxor,
    lshift,
    rshift,
    arshift,
    rol,
    ror,
    bswap,
  });
}

/** Argument `n` modulo 2^32. A fraction is rounded to even, as LuaJIT does. */
export function bits(node: BuiltinNode, args: Arguments, n: number): number {
  const x = node.number(args, n);
  const truncated = x | 0;
  return truncated === x ? truncated : (x + ROUNDER - ROUNDER) | 0;
}

export function tobit(node: BuiltinNode, args: Arguments): number {
  return bits(node, args, 1);
}

export function bnot(node: BuiltinNode, args: Arguments): number {
  return ~bits(node, args, 1);
}

/** @ExplodeLoop */
export function band(node: BuiltinNode, args: Arguments): number {
  let result = bits(node, args, 1);
  for (let n = 2; n < args.length; n++) result &= bits(node, args, n);
  return result;
}

/** @ExplodeLoop */
export function bor(node: BuiltinNode, args: Arguments): number {
  let result = bits(node, args, 1);
  for (let n = 2; n < args.length; n++) result |= bits(node, args, n);
  return result;
}

/** @ExplodeLoop */
export function bxor(node: BuiltinNode, args: Arguments): number {
  let result = bits(node, args, 1);
  for (let n = 2; n < args.length; n++) result ^= bits(node, args, n);
  return result;
}

export function lshift(node: BuiltinNode, args: Arguments): number {
  return bits(node, args, 1) << bits(node, args, 2);
}

export function rshift(node: BuiltinNode, args: Arguments): number {
  return (bits(node, args, 1) >>> bits(node, args, 2)) | 0;
}

export function arshift(node: BuiltinNode, args: Arguments): number {
  return bits(node, args, 1) >> bits(node, args, 2);
}

export function rol(node: BuiltinNode, args: Arguments): number {
  const x = bits(node, args, 1);
  const count = bits(node, args, 2);
  return (x << count) | (x >>> (32 - count));
}

export function ror(node: BuiltinNode, args: Arguments): number {
  const x = bits(node, args, 1);
  const count = bits(node, args, 2);
  return (x >>> count) | (x << (32 - count));
}

export function bswap(node: BuiltinNode, args: Arguments): number {
  const x = bits(node, args, 1);
  return (x << 24) | ((x & 0xff00) << 8) | ((x >>> 8) & 0xff00) | (x >>> 24);
}

export function tohex(node: BuiltinNode, args: Arguments): string {
  return hexadecimal(bits(node, args, 1), args.length > 2 ? bits(node, args, 2) : 8);
}

/**
 * The last `|count|` digits of eight, in upper case if `count` is negative.
 * @Leaf
 */
export function hexadecimal(x: number, count: number): string {
  const digits = (x >>> 0).toString(16).padStart(8, "0");
  const kept = digits.slice(Math.max(0, 8 - Math.abs(count)));
  return count < 0 ? kept.toUpperCase() : kept;
}
