/** The functions of the `string` library that use no pattern. */
import { BranchProfile, detach, ExplodeLoop, filledArray } from "perigord";
import { dumpFunction } from "../../binary-chunks";
import { BuiltinNode } from "../../nodes/builtin";
import type { FunctionRoot } from "../../nodes/roots";
import { Closure } from "../../runtime/functions";
import { type Arguments, NO_VALUES, type Result } from "../../runtime/values";
import { charge, made } from "./work";

/** The longest string that V8 makes. */
export const MAX_LENGTH = 2 ** 29 - 24;

/** As many values as a builtin of PUC Lua may return. */
export const MAX_BYTES_RETURNED = 8000;

export const PIECE_LENGTH = 4096;

/** Up to this length, a loop is done before one of V8's own functions has started. */
export const SHORT_TEXT = 6;

/** A negative position counts from the end. */
export function absolute(position: number, text: string): number {
  return position < 0 ? position + text.length + 1 : position;
}

export function len(node: BuiltinNode, args: Arguments): number {
  return node.string(args, 1).length;
}

export class SubBuiltin extends BuiltinNode {
  private readonly sawOneByte = new BranchProfile();
  private readonly sawRange = new BranchProfile();

  execute(args: Arguments): string {
    const text = this.string(args, 1);
    const first = this.integer(args, 2);
    const last = this.optionalInteger(args, 3, -1);
    if (first === last && first >= 1 && first <= text.length) {
      this.sawOneByte.enter();
      return text[first - 1];
    }
    this.sawRange.enter();
    return substring(text, first, last);
  }
}

/** @Leaf */
export function substring(text: string, first: number, last: number): string {
  const start = Math.max(absolute(first, text) - 1, 0);
  return detach(text.slice(start, Math.max(absolute(last, text), 0)), text.length);
}

export class ByteBuiltin extends BuiltinNode {
  private readonly sawOneByte = new BranchProfile();
  private readonly sawRange = new BranchProfile();

  execute(args: Arguments): Result {
    const text = this.string(args, 1);
    const first = this.optionalInteger(args, 2, 1);
    const last = this.optionalInteger(args, 3, first);
    if ((args[3] === undefined || first === last) && first >= 1 && first <= text.length) {
      this.sawOneByte.enter();
      return text.charCodeAt(first - 1);
    }
    this.sawRange.enter();
    return bytesOf(this, substring(text, first, last));
  }
}

/** @NeverInline */
export function bytesOf(node: BuiltinNode, text: string): Result {
  if (text.length === 0) return NO_VALUES;
  if (text.length === 1) return text.charCodeAt(0);
  if (text.length > MAX_BYTES_RETURNED) node.fail("stack overflow (string slice too long)");
  const bytes = filledArray(text.length, 0);
  for (let index = 0; index < bytes.length; index++) bytes[index] = text.charCodeAt(index);
  return bytes;
}

export class CharBuiltin extends BuiltinNode {
  @ExplodeLoop
  execute(args: Arguments): string {
    let text = "";
    for (let n = 1; n < args.length; n++) {
      const code = this.integer(args, n);
      if (code < 0 || code > 255) this.badArgument(n, "invalid value");
      text += String.fromCharCode(code);
    }
    return text;
  }
}

export function rep(node: BuiltinNode, args: Arguments): string {
  return repeated(node, node.string(args, 1), node.integer(args, 2));
}

/** @NeverInline */
export function repeated(node: BuiltinNode, text: string, count: number): string {
  if (count <= 0 || text === "") return "";
  if (text.length * count > MAX_LENGTH) node.fail("not enough memory");
  charge(node, text.length * count);
  return made(node, text.repeat(count));
}

export function upper(node: BuiltinNode, args: Arguments): string {
  return made(node, changeCase(node, node.string(args, 1), true));
}

export function lower(node: BuiltinNode, args: Arguments): string {
  return made(node, changeCase(node, node.string(args, 1), false));
}

const NOT_ASCII = /[\x80-\xff]/;

/**
 * Only ASCII has cases in the C locale.
 * @NeverInline
 */
export function changeCase(node: BuiltinNode, text: string, toUpper: boolean): string {
  const change = toUpper ? raiseAscii : lowerAscii;
  if (!isAscii(text))
    return mapPieces(node, text, (piece) => piece.replace(/[ -~]+/g, change)).join("");
  charge(node, text.length);
  return change(text);
}

function isAscii(text: string): boolean {
  if (text.length > SHORT_TEXT) return !NOT_ASCII.test(text);
  let bits = 0;
  for (let index = 0; index < text.length; index++) bits |= text.charCodeAt(index);
  return bits < 0x80;
}

function lowerAscii(text: string): string {
  return text.toLowerCase();
}

/** V8 has a quick `toLowerCase`, but leaves its compiled code for `toUpperCase`. */
function raiseAscii(text: string): string {
  if (text.length > SHORT_TEXT) return text.toUpperCase();
  let raised = "";
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    raised += String.fromCharCode(code >= 97 && code <= 122 ? code - 32 : code);
  }
  return raised;
}

export function reverse(node: BuiltinNode, args: Arguments): string {
  return made(node, reversed(node, node.string(args, 1)));
}

/** @NeverInline */
export function reversed(node: BuiltinNode, text: string): string {
  if (text.length > PIECE_LENGTH) return mapPieces(node, text, reversePiece).reverse().join("");
  charge(node, text.length);
  return reversePiece(text);
}

function reversePiece(text: string): string {
  const codes = filledArray(text.length, 0);
  for (let index = 0; index < codes.length; index++)
    codes[index] = text.charCodeAt(codes.length - 1 - index);
  return String.fromCharCode(...codes);
}

/** Working in pieces bounds the memory used on the way, and lets a limit stop the work. */
export function mapPieces(
  node: BuiltinNode,
  text: string,
  transform: (piece: string) => string,
): string[] {
  const pieces: string[] = [];
  for (let start = 0; start < text.length; start += PIECE_LENGTH) {
    const piece = text.slice(start, start + PIECE_LENGTH);
    charge(node, piece.length);
    pieces.push(transform(piece));
  }
  return pieces;
}

/** @NeverInline */
export function dump(node: BuiltinNode, args: Arguments): string {
  const subject = node.function(args, 1);
  if (!(subject instanceof Closure)) node.fail("unable to dump given function");
  return dumpFunction(subject.target.root as FunctionRoot);
}
