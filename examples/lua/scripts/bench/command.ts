import { spawnSync } from "node:child_process";
import { join } from "node:path";

export const EXAMPLE_FOLDER = join(__dirname, "../../..");
export const OURS = [join(EXAMPLE_FOLDER, "bin/lua"), "--strict"];

/** A command ran past its time. */
export class TooSlow extends Error {}

export interface Run {
  readonly output: string;
  readonly milliseconds: number;
}

/** Runs a command to its end. Throws unless that is a success within the limit. */
export function run([command, ...args]: readonly string[], cwd: string, limitSeconds: number): Run {
  const start = performance.now();
  const { error, status, stdout, stderr } = spawnSync(command, args, {
    cwd,
    encoding: "latin1",
    stdio: ["ignore", "pipe", "pipe"],
    timeout: limitSeconds * 1000,
    killSignal: "SIGKILL",
  });
  const milliseconds = performance.now() - start;
  if ((error as NodeJS.ErrnoException | undefined)?.code === "ETIMEDOUT") {
    throw new TooSlow(`took more than ${limitSeconds} s`);
  }
  if (error) throw error;
  if (status !== 0) throw new Error(stderr.trim().split("\n")[0] || `ended with status ${status}`);
  return { output: stdout, milliseconds };
}

export function isInstalled(command: string): boolean {
  return spawnSync(command, ["-v"]).error === undefined;
}
