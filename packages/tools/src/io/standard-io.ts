import type { Encoding, GuestIo } from "perigord/runtime/internal";
import type { FileBackups } from "./file-backups";
import type { Output } from "./output";
import type { StandardInput } from "./standard-input";
import { TextInput } from "./text-input";

/** The standard streams of the process. The bytes of a language of bytes pass unchanged. */
export function standardIo(
  input: StandardInput,
  output: Output,
  backups: FileBackups,
  encoding: Encoding,
): GuestIo {
  const written = encoding === "bytes" ? "latin1" : "utf8";
  const readBytes = (): Buffer | undefined => {
    output.flush(); // A prompt must show before the wait.
    return input.read();
  };
  const text = encoding === "text" ? new TextInput(readBytes) : undefined;
  return {
    raw: true,
    write: (piece) => output.write(piece, written),
    writeError: (piece) => output.writeError(piece, written),
    flush: () => output.flush(),
    read: () => (text === undefined ? readBytes()?.toString("latin1") : text.read()),
    backUp: (descriptor, position) => backups.take(descriptor, position),
  };
}
