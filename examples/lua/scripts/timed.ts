/**
 * `node timed.js OFFLOAD FILE ARGS...` runs a program of the `gpu` folder. Lua has no wall clock, so
 * this adds to each line the nanoseconds since the last, as SimpleLanguage's benchmarks do themselves.
 */
import { readFileSync } from "node:fs";
import { Context, type OffloadMode, Source } from "perigord";
import { LuaLanguage } from "../src";

const [offload, path, ...args] = process.argv.slice(2);
let last = process.hrtime.bigint();

function stamp(): string {
  const before = last;
  last = process.hrtime.bigint();
  return ` ${last - before}\n`;
}

new Context(LuaLanguage, {
  offload: offload as OffloadMode,
  commandLine: { launcher: [], path, args },
  io: {
    write: (text) => void process.stdout.write(text.replace(/\n/g, stamp)),
    readLine: () => undefined,
  },
}).eval(Source.fromBytes(path, readFileSync(path)));
