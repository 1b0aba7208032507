import { readSync } from "node:fs";
import type { Encoding, GuestIo } from "perigord/runtime/internal";
import { STDIN, whenReady } from "./descriptors";
import type { Output } from "./output";

const CHUNK_SIZE = 1 << 16;

/** The standard streams of the process. The bytes of a language of bytes pass unchanged. */
export function standardIo(output: Output, encoding: Encoding): GuestIo {
  const written = encoding === "bytes" ? "latin1" : "utf8";
  const decoder = new TextDecoder();
  const chunk = Buffer.allocUnsafe(CHUNK_SIZE);
  return {
    raw: true,
    write: (text) => output.write(text, written),
    writeError: (text) => output.writeError(text, written),
    flush: () => output.flush(),
    read() {
      output.flush(); // A prompt must show before the wait.
      const length = whenReady(() => readSync(STDIN, chunk));
      const text =
        encoding === "bytes"
          ? chunk.toString("latin1", 0, length)
          : decoder.decode(chunk.subarray(0, length), { stream: length > 0 });
      return length === 0 && text === "" ? undefined : text;
    },
  };
}
