/** Shell commands, for `os.execute` and `io.popen`. */
import type { SpawnSyncOptionsWithStringEncoding } from "node:child_process";
import type { Context } from "perigord";
import { hostPath } from "./system";

/**
 * Runs a shell command to its end, or to that of the context's time. It shares the streams of this
 * process, but for the one that is piped. The status is encoded as C's `system` encodes it.
 */
export function runCommand(
  context: Context,
  command: string,
  pipes: { readonly input?: string; readonly capturesOutput?: boolean } = {},
): { status: number; output: string } {
  const { input, capturesOutput } = pipes;
  const timeLeft = context.timeLeft();
  const isLimited = timeLeft !== Infinity;
  // In a process group of its own a command can be ended with all that it has started. It loses
  // the terminal that way, so this is for programs that run without one.
  const detached = isLimited && !process.getBuiltinModule("node:tty").isatty(0);
  const options: SpawnSyncOptionsWithStringEncoding & { detached: boolean } = {
    shell: true,
    stdio: [input === undefined ? 0 : "pipe", capturesOutput ? "pipe" : 1, 2],
    input,
    encoding: "latin1",
    maxBuffer: Infinity,
    timeout: isLimited ? Math.ceil(timeLeft) + 1 : undefined,
    killSignal: "SIGKILL",
    detached,
  };
  const { spawnSync } = process.getBuiltinModule("node:child_process");
  const { status, signal, stdout, pid, error } = spawnSync(shellText(command), options);
  if (detached && (error as NodeJS.ErrnoException)?.code === "ETIMEDOUT") killGroup(pid);
  context.timeLeft(); // This stops the program if the time is up.
  const { signals } = process.getBuiltinModule("node:os").constants;
  return { status: signal ? signals[signal] : (status ?? 127) << 8, output: stdout ?? "" };
}

/** Node passes only UTF-8 to a program, so the shell itself is made to spell out other bytes. */
function shellText(command: string): string {
  const bytes = hostPath(command);
  if (process.getBuiltinModule("node:buffer").isUtf8(bytes)) return bytes.toString() || ":";
  const escapes = Array.from(bytes, (byte) => `\\${byte.toString(8)}`);
  return `eval "$(printf '${escapes.join("")}')"`;
}

function killGroup(leader: number): void {
  try {
    process.kill(-leader, "SIGKILL");
  } catch {
    // The shell was the only process in it.
  }
}
