import { readSync } from "node:fs";
import type { Encoding, GuestIo } from "perigord/runtime/internal";
import { STDIN, whenReady } from "./descriptors";
import type { Output } from "./output";
import { TextInput } from "./text-input";

const CHUNK_SIZE = 1 << 16;

/** The standard streams of the process. The bytes of a language of bytes pass unchanged. */
export function standardIo(output: Output, encoding: Encoding): GuestIo {
  const written = encoding === "bytes" ? "latin1" : "utf8";
  const chunk = Buffer.allocUnsafe(CHUNK_SIZE);
  const readBytes = (): Buffer | undefined => {
    output.flush(); // A prompt must show before the wait.
    const length = whenReady(() => readSync(STDIN, chunk));
    return length === 0 ? undefined : chunk.subarray(0, length);
  };
  const text = encoding === "text" ? new TextInput(readBytes) : undefined;
  return {
    raw: true,
    write: (piece) => output.write(piece, written),
    writeError: (piece) => output.writeError(piece, written),
    flush: () => output.flush(),
    read: () => (text === undefined ? readBytes()?.toString("latin1") : text.read()),
  };
}
