/**
 * `npm run bench:scale -- [--repeat=N]` measures what a program pays besides its hot code: starting,
 * having a compiler that it does not need, and compiling as it grows. Each figure is the best of N.
 */
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { slArguments } from "../../test/support/executable";
import { run } from "../../test/support/run";
import { positiveNumber } from "../options";
import { GROWING, runOnceScript } from "./sized-programs";

const SCRIPT_LINES = 20_000;
/** Large enough that both sizes are past the limit for inlining, and so compile the same units. */
const SMALL_SIZE = 300;
const GROWTH = 10;

/** Runs the script that follows it on the command line, then reports the peak memory in KB. */
const WITH_MEMORY = [
  "--eval",
  `process.on("exit", () => fs.writeSync(2, String(process.resourceUsage().maxRSS)));
   require(process.argv[1]);`,
];

const { values } = parseArgs({ options: { repeat: { type: "string", default: "10" } } });
const repeats = positiveNumber("repeat", values.repeat);
const folder = mkdtempSync(join(tmpdir(), "perigord-scale-"));
process.on("exit", () => rmSync(folder, { recursive: true }));

function save(name: string, text: string): string {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

/** Returns what it wrote to standard error. */
function node(args: string[]): string {
  const { status, stderr } = spawnSync(process.execPath, args, { encoding: "utf8" });
  if (status !== 0) throw new Error(`${args.join(" ")} failed: ${stderr}`);
  return stderr;
}

function milliseconds(args: string[]): number {
  const start = performance.now();
  node(args);
  return performance.now() - start;
}

function megabytes(args: string[]): number {
  return Number(node([...WITH_MEMORY, ...args])) / 1024;
}

function compilerWork(program: string): { milliseconds: number; characters: number } {
  const total = { milliseconds: 0, characters: 0 };
  const output = run("grown.sl", program, {
    strict: true,
    listener(event) {
      if (event.kind !== "compilation") return;
      total.milliseconds += event.milliseconds;
      total.characters += event.javaScript.length;
    },
  });
  if (output !== "") throw new Error(output);
  return total;
}

function printLine(title: string, cells: string[]): void {
  console.log(title.padEnd(56) + cells.map((cell) => cell.padStart(10)).join(""));
}

/** For each round, what was measured of each case. */
function inTurns<C, M>(cases: C[], measure: (each: C) => M): M[][] {
  return Array.from({ length: repeats }, () => cases.map((each) => measure(each)));
}

function printBest<M>(title: string, rounds: M[][], figureOf: (each: M) => number = Number): void {
  const best = [0, 1].map((index) => Math.min(...rounds.map((round) => figureOf(round[index]))));
  printLine(title, [...best.map((figure) => figure.toFixed(1)), (best[0] / best[1]).toFixed(2)]);
}

printLine("", ["measured", "base", "ratio"]);
const hello = [
  slArguments("default", save("hello.sl", 'function main() { println("Hello"); }')),
  [save("hello.js", 'console.log("Hello");')],
];
printBest("Hello world over bare Node: ms", inTurns(hello, milliseconds));
printBest("Hello world over bare Node: MB", inTurns(hello, megabytes));

const script = save("script.sl", runOnceScript(SCRIPT_LINES));
printBest(
  `${SCRIPT_LINES} lines run once, compiler on over off: ms`,
  inTurns([slArguments("default", script), slArguments("no-compile", script)], milliseconds),
);

for (const [dimension, programOf] of Object.entries(GROWING)) {
  const title = `${SMALL_SIZE * GROWTH} ${dimension} over ${SMALL_SIZE}`;
  const programs = [programOf(SMALL_SIZE * GROWTH), programOf(SMALL_SIZE)];
  const work = inTurns(programs, compilerWork);
  printBest(`${title}: ms of compiling`, work, (each) => each.milliseconds);
  printBest(`${title}: KB of code`, work, (each) => each.characters / 1024);
}
