import { execFileSync, spawnSync } from "node:child_process";

/** For tests that compare with Debian's lua5.1. They are skipped where it is not installed. */
export const testWithOracle = spawnSync("lua5.1", ["-v"]).status === 0 ? test : test.skip;

/** What lua5.1 prints for a program. Both hold one character per byte. */
export function oracle(program: string, name = "test") {
  const runner = `assert(loadstring(io.read("*a"), "@${name}"))()`;
  return execFileSync("lua5.1", ["-e", runner], {
    input: Buffer.from(program, "latin1"),
    encoding: "latin1",
    maxBuffer: Infinity,
  });
}
