/**
 * `npm run bench:scale -- [--repeat=N]` measures what a program pays besides its hot code: starting,
 * having a compiler that it does not need, and compiling as it grows. Each figure is the best of N.
 */
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { execute, inTurns, positiveNumber, readArguments, Table } from "perigord/bench";
import { slArguments } from "../../test/support/executable";
import { run } from "../../test/support/run";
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

const { values } = readArguments({ options: { repeat: { type: "string", default: "10" } } });
const repeats = positiveNumber("repeat", values.repeat);
const folder = mkdtempSync(join(tmpdir(), "perigord-scale-"));
process.on("exit", () => rmSync(folder, { recursive: true }));

function save(name: string, text: string): string {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

function milliseconds(args: string[]): number {
  return execute([process.execPath, ...args]).milliseconds;
}

function megabytes(args: string[]): number {
  return Number(execute([process.execPath, ...WITH_MEMORY, ...args]).stderr) / 1024;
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

const table = new Table(["measured", "base", "ratio"], 56);

function printBest<M>(title: string, results: M[][], figureOf: (each: M) => number = Number): void {
  const [measured, base] = results.map((runs) => Math.min(...runs.map((run) => figureOf(run))));
  table.addRow(title, [measured, base, measured / base]);
}

const hello = [
  slArguments("default", save("hello.sl", 'function main() { println("Hello"); }')),
  [save("hello.js", 'console.log("Hello");')],
];
printBest("Hello world over bare Node: ms", inTurns(hello, repeats, milliseconds));
printBest("Hello world over bare Node: MB", inTurns(hello, repeats, megabytes));

const script = save("script.sl", runOnceScript(SCRIPT_LINES));
printBest(
  `${SCRIPT_LINES} lines run once, compiler on over off: ms`,
  inTurns(
    [slArguments("default", script), slArguments("no-compile", script)],
    repeats,
    milliseconds,
  ),
);

for (const [dimension, programOf] of Object.entries(GROWING)) {
  const title = `${SMALL_SIZE * GROWTH} ${dimension} over ${SMALL_SIZE}`;
  const programs = [programOf(SMALL_SIZE * GROWTH), programOf(SMALL_SIZE)];
  const work = inTurns(programs, repeats, compilerWork);
  printBest(`${title}: ms of compiling`, work, (each) => each.milliseconds);
  printBest(`${title}: KB of code`, work, (each) => each.characters / 1024);
}
