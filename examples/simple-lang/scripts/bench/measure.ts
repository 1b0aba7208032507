/** Times a program that prints `checksum nanoseconds` once for each iteration. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { peakOf } from "perigord/bench";
import type { Times } from "./results";

export interface Measurement {
  readonly times: Times;
  readonly checksums: string;
}

/** The program is stopped once it has printed `limit` iterations. */
export async function measure(
  [command, ...args]: readonly string[],
  limit: number,
): Promise<Measurement> {
  const start = performance.now();
  // A process group of its own, so that stopping a peer's script also stops what that started.
  const child = spawn(command, args, { detached: true, stdio: ["ignore", "pipe", "pipe"] });
  const stop = (): void => {
    if (child.exitCode === null && child.signalCode === null) process.kill(-child.pid!, "SIGKILL");
  };
  const iterations: RegExpExecArray[] = [];
  createInterface(child.stdout).on("line", (line) => {
    const iteration = /^(\S+) (\d+)$/.exec(line);
    if (iteration && iterations.length < limit && iterations.push(iteration) === limit) stop();
  });
  process.once("exit", stop);
  const [[status], errors] = await Promise.all([once(child, "close"), text(child.stderr)]);
  const elapsed = performance.now() - start;
  process.off("exit", stop);

  if (status !== 0 && iterations.length < limit) throw new Error(`failed: ${errors.trim()}`);
  if (iterations.length === 0) throw new Error("printed no iterations");
  const times = iterations.map(([, , nanoseconds]) => Number(nanoseconds) / 1e6);
  return {
    times: { peak: peakOf(times), first: times[0], process: elapsed },
    checksums: iterations.map(([, checksum]) => checksum).join(),
  };
}
