import { execFileSync, spawnSync } from "node:child_process";

export function hasOracle(): boolean {
  return spawnSync("lua5.1", ["-v"]).status === 0;
}

/** What lua5.1 prints for a program. Both hold one character per byte. */
export function oracle(program: string, name = "test"): string {
  const runner = `assert(loadstring(io.read("*a"), "@${name}"))()`;
  return execFileSync("lua5.1", ["-e", runner], {
    input: Buffer.from(program, "latin1"),
    encoding: "latin1",
    maxBuffer: Infinity,
  });
}
