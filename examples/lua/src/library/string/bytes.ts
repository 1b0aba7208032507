/** The functions of the `string` library that use no pattern. */
import { ExplodeLoop, filledArray } from "perigord";
import { BuiltinNode } from "../../nodes/builtin";
import { type Arguments, NO_VALUES, type Result } from "../../runtime/values";
import { charge } from "./work";

/** The longest string that V8 makes. */
export const MAX_LENGTH = 2 ** 29 - 24;

/** As many values as a builtin of PUC Lua may return. */
export const MAX_BYTES_RETURNED = 8000;

export const PIECE_LENGTH = 4096;

/** A negative position counts from the end. */
export function absolute(position: number, text: string): number {
  return position < 0 ? position + text.length + 1 : position;
}

export function len(node: BuiltinNode, args: Arguments): number {
  return node.string(args, 1).length;
}

export function sub(node: BuiltinNode, args: Arguments): string {
  const text = node.string(args, 1);
  const first = Math.max(absolute(node.integer(args, 2), text), 1);
  const last = Math.min(absolute(node.optionalInteger(args, 3, -1), text), text.length);
  if (first === last) return text[first - 1];
  return first < last ? text.slice(first - 1, last) : "";
}

export function byte(node: BuiltinNode, args: Arguments): Result {
  const text = node.string(args, 1);
  const position = Math.max(absolute(node.optionalInteger(args, 2, 1), text), 0);
  const last = args.length > 3 ? absolute(node.optionalInteger(args, 3, position), text) : position;
  if (last !== position)
    return bytesBetween(node, text, Math.max(position, 1), Math.min(last, text.length));
  return position >= 1 && position <= text.length ? text.charCodeAt(position - 1) : NO_VALUES;
}

/** @NeverInline */
export function bytesBetween(node: BuiltinNode, text: string, first: number, last: number): Result {
  if (first > last) return NO_VALUES;
  if (last - first >= MAX_BYTES_RETURNED) node.fail("stack overflow (string slice too long)");
  const bytes = filledArray(last - first + 1, 0);
  for (let index = 0; index < bytes.length; index++)
    bytes[index] = text.charCodeAt(first - 1 + index);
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
  const text = node.string(args, 1);
  const count = node.integer(args, 2);
  if (count <= 0 || text === "") return "";
  if (text.length * count > MAX_LENGTH) node.fail("not enough memory");
  charge(node, text.length * count);
  return text.repeat(count);
}

export function upper(node: BuiltinNode, args: Arguments): string {
  return changeCase(node, node.string(args, 1), true);
}

export function lower(node: BuiltinNode, args: Arguments): string {
  return changeCase(node, node.string(args, 1), false);
}

const NOT_ASCII = /[\x80-\xff]/;

/**
 * Only ASCII has cases in the C locale.
 * @NeverInline
 */
export function changeCase(node: BuiltinNode, text: string, toUpper: boolean): string {
  const change = (ascii: string): string => (toUpper ? ascii.toUpperCase() : ascii.toLowerCase());
  if (NOT_ASCII.test(text))
    return mapPieces(node, text, (piece) => piece.replace(/[ -~]+/g, change)).join("");
  charge(node, text.length);
  return change(text);
}

export function reverse(node: BuiltinNode, args: Arguments): string {
  return reversed(node, node.string(args, 1));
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

export function dump(node: BuiltinNode, args: Arguments): never {
  node.function(args, 1);
  return node.fail("string.dump: binary chunks are not supported");
}
