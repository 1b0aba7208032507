import { spawnSync } from "node:child_process";

/** A command ran past its time. */
export class TooSlow extends Error {}

export interface Finished {
  readonly stdout: string;
  readonly stderr: string;
  /** By the wall clock, from the start of the process to its end. */
  readonly milliseconds: number;
}

export interface Conditions {
  readonly cwd?: string;
  readonly limitSeconds?: number;
  /** `latin1` keeps every byte apart. */
  readonly encoding?: "utf8" | "latin1";
}

const LONGEST_COMPLAINT = 2000;

/** Runs a command to its end. Throws, with the command's own complaint, unless it succeeds in time. */
export function execute(
  [command, ...args]: readonly string[],
  { cwd, limitSeconds, encoding = "utf8" }: Conditions = {},
): Finished {
  const start = performance.now();
  const { error, status, signal, stdout, stderr } = spawnSync(command, args, {
    cwd,
    encoding,
    stdio: ["ignore", "pipe", "pipe"],
    maxBuffer: Infinity,
    timeout: limitSeconds && limitSeconds * 1000,
    killSignal: "SIGKILL",
  });
  const milliseconds = performance.now() - start;
  if ((error as NodeJS.ErrnoException | undefined)?.code === "ETIMEDOUT") {
    throw new TooSlow(`took more than ${limitSeconds} s`);
  }
  if (error) throw error;
  if (status === 0) return { stdout, stderr, milliseconds };
  const complaint = (stderr || stdout).trim().slice(-LONGEST_COMPLAINT);
  throw new Error(complaint || `${command} ended with ${signal ?? `status ${status}`}`);
}

export function isInstalled(command: string): boolean {
  return spawnSync(command, ["-v"]).error === undefined;
}
