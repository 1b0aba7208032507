/**
 * What the characters of a language's strings stand for.
 *
 * - `text`: ordinary JavaScript text.
 * - `bytes`: one byte each, from 0 to 255. The host's "é" is the guest's "\xc3\xa9".
 */
export type Encoding = "text" | "bytes";

// Every host has these, but the runtime is compiled without any host's declarations.
declare const TextEncoder: new () => { encode(text: string): Uint8Array };
declare const TextDecoder: new (label: "utf-8", options: { ignoreBOM: boolean }) => Decoder;
interface Decoder {
  decode(bytes: Uint8Array, options?: { stream: boolean }): string;
}

const NOT_ASCII = /[^\0-\x7f]/;
/** Few enough to pass as the arguments of one call. */
const CHUNK_SIZE = 1 << 12;

/** The host's text as the guest holds it. */
export function encodeText(text: string, encoding: Encoding): string {
  if (encoding === "text" || !NOT_ASCII.test(text)) return text;
  return stringOfBytes(new TextEncoder().encode(text));
}

/** The guest's text as the host reads it. Bytes that are not UTF-8 become U+FFFD. */
export function decodeText(text: string, encoding: Encoding): string {
  if (encoding === "text" || !NOT_ASCII.test(text)) return text;
  return utf8Decoder().decode(bytesOfString(text));
}

/** A character of several bytes in UTF-8, or else one byte that is no ASCII. */
const CHARACTER_OR_BYTE =
  /[\xc2-\xdf][\x80-\xbf]|(?:\xe0[\xa0-\xbf]|[\xe1-\xec\xee\xef][\x80-\xbf]|\xed[\x80-\x9f])[\x80-\xbf]|(?:\xf0[\x90-\xbf]|[\xf1-\xf3][\x80-\xbf]|\xf4[\x80-\x8f])[\x80-\xbf]{2}|[\x80-\xff]/g;
/** With the flag `u`, this matches no half of a pair of surrogates. */
const ESCAPED_BYTE = /([\udc80-\udcff])/u;
const ESCAPE_BASE = 0xdc00;

/**
 * Like `decodeText`, but it loses nothing. A byte that is not UTF-8 becomes a lone surrogate, from
 * U+DC80 to U+DCFF, as with Python's `surrogateescape`.
 */
export function decodeValue(text: string, encoding: Encoding): string {
  const decoded = decodeText(text, encoding);
  if (decoded === text || !decoded.includes("\ufffd")) return decoded;
  const decoder = utf8Decoder();
  return text.replace(CHARACTER_OR_BYTE, (bytes) =>
    bytes.length > 1
      ? decoder.decode(bytesOfString(bytes))
      : String.fromCharCode(ESCAPE_BASE + bytes.charCodeAt(0)),
  );
}

/** Undoes `decodeValue`. */
export function encodeValue(text: string, encoding: Encoding): string {
  if (encoding === "text" || !NOT_ASCII.test(text)) return text;
  const encode = (part: string, index: number): string =>
    index % 2 === 0
      ? encodeText(part, encoding)
      : String.fromCharCode(part.charCodeAt(0) - ESCAPE_BASE);
  return text.split(ESCAPED_BYTE).map(encode).join("");
}

/** Like `decodeText`, for text that comes in pieces, which may end inside a character. */
export function streamDecoder(): (piece: string) => string {
  const decoder = utf8Decoder();
  return (piece) => decoder.decode(bytesOfString(piece), { stream: true });
}

/** The contents of a file as the guest holds them, without a byte order mark. */
export function textOfFile(bytes: Uint8Array, encoding: Encoding): string {
  const text = encoding === "text" ? utf8Decoder().decode(bytes) : stringOfBytes(bytes);
  const mark = encodeText("\ufeff", encoding);
  return text.startsWith(mark) ? text.slice(mark.length) : text;
}

/** The number of bytes before the first character that is not UTF-8, if there is one. */
export function startOfInvalidText(bytes: Uint8Array): number | undefined {
  const text = utf8Decoder().decode(bytes);
  if (!text.includes("\ufffd")) return undefined;
  const again = new TextEncoder().encode(text);
  let start = again.findIndex((byte, index) => byte !== bytes[index]);
  if (start < 0) return undefined;
  // The bytes at fault may begin as U+FFFD does, so this goes back to that character's first byte.
  while (again[start] < 0xc0) start--;
  return start;
}

function stringOfBytes(bytes: Uint8Array): string {
  let text = "";
  for (let start = 0; start < bytes.length; start += CHUNK_SIZE) {
    const chunk = bytes.subarray(start, start + CHUNK_SIZE);
    text += Reflect.apply(String.fromCharCode, undefined, chunk);
  }
  return text;
}

function bytesOfString(text: string): Uint8Array {
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return bytes;
}

function utf8Decoder(): Decoder {
  return new TextDecoder("utf-8", { ignoreBOM: true });
}
