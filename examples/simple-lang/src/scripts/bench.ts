/**
 * `npm run bench -- [NAME...] [--dir=DIR] [--peer=COMMAND]`
 *
 * Each `NAME.sl` has a JavaScript twin `NAME.js`. Both print `checksum nanoseconds` once for each
 * iteration. A peer is a shell command that is given the `.sl` file as its last argument.
 */
import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { HOME, slArguments } from "../testing/executable";
import { refuse } from "./options";

const PEAK_ITERATIONS = 10;
const PHASES = ["peak", "first", "process"] as const;
const NAME_WIDTH = 16;
const CELL_WIDTH = 10;

/** Milliseconds, or ratios of them. */
type Times = Record<(typeof PHASES)[number], number>;

interface Measurement extends Times {
  readonly checksums: string;
}

function measure(command: string, args: string[]): Measurement {
  const start = performance.now();
  const child = spawnSync(command, args, { encoding: "utf8" });
  const elapsed = performance.now() - start;
  if (child.status !== 0)
    throw new Error(`${args.join(" ")} failed: ${child.error ?? child.stderr.trim()}`);
  const iterations = [...child.stdout.matchAll(/^(\S+) (\d+)\r?$/gm)];
  if (iterations.length === 0) throw new Error(`${args.join(" ")} printed no iterations`);
  const times = iterations.map(([, , nanoseconds]) => Number(nanoseconds) / 1e6);
  return {
    checksums: iterations.map(([, checksum]) => checksum).join(),
    peak: median(times.slice(-PEAK_ITERATIONS)),
    first: times[0],
    process: elapsed,
  };
}

function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

function geometricMean(values: number[]): number {
  return Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);
}

/** Our measurement, then the twin's, then the peer's. */
function measureAll(stem: string, peer: string | undefined): Measurement[] {
  const ours = measure(process.execPath, slArguments("default", "--strict", `${stem}.sl`));
  const twin = measure(process.execPath, [`${stem}.js`]);
  if (ours.checksums !== twin.checksums) throw new Error("our checksums differ from the twin's");
  if (peer === undefined) return [ours, twin];
  const theirs = measure("sh", ["-c", `${peer} "$1"`, "sh", `${stem}.sl`]);
  if (theirs.checksums !== twin.checksums)
    throw new Error("the peer's checksums differ from the twin's");
  return [ours, twin, theirs];
}

function printCells(name: string, groups: string[][]): void {
  const cells = groups.map((group) => group.map((cell) => cell.padStart(CELL_WIDTH)).join(""));
  console.log([name.padEnd(NAME_WIDTH), ...cells].join(" |"));
}

function printRow(name: string, [ours, ...others]: Times[]): void {
  const cells = (phase: keyof Times): string[] => [
    ours[phase].toFixed(1),
    ...others.flatMap((other) => [
      other[phase].toFixed(1),
      (ours[phase] / other[phase]).toFixed(2),
    ]),
  ];
  printCells(name, PHASES.map(cells));
}

function printHeading(rivals: string[]): void {
  const columns = ["ours", ...rivals.flatMap((rival) => [rival, `ours/${rival}`])];
  const titles = ["peak, ms", "first iteration, ms", "whole process, ms"];
  printCells(
    "",
    titles.map((title) => [title.padStart(columns.length * CELL_WIDTH)]),
  );
  printCells(
    "",
    PHASES.map(() => columns),
  );
}

function printMeans(rows: Times[][]): void {
  const means = rows[0].map((_, column): Times => {
    const mean = (phase: keyof Times): number =>
      geometricMean(rows.map((row) => row[column][phase]));
    return { peak: mean("peak"), first: mean("first"), process: mean("process") };
  });
  printRow("geometric mean", means);
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { dir: { type: "string", default: join(HOME, "bench") }, peer: { type: "string" } },
});
const available = readdirSync(values.dir)
  .filter((file) => file.endsWith(".sl"))
  .map((file) => basename(file, ".sl"));
const names = positionals.length > 0 ? positionals : available;
if (names.length === 0) refuse(`There are no benchmarks in ${values.dir}.`);
for (const name of names) {
  if (!available.includes(name))
    refuse(`No benchmark "${name}". There are: ${available.join(", ")}.`);
}

printHeading(values.peer === undefined ? ["twin"] : ["twin", "peer"]);
const rows: Times[][] = [];
for (const name of names) {
  try {
    const row = measureAll(resolve(values.dir, name), values.peer);
    rows.push(row);
    printRow(name, row);
  } catch (error) {
    console.error(`${name}: ${(error as Error).message}`);
    process.exitCode = 1;
  }
}
// A mean that leaves out a failure would flatter.
if (rows.length === names.length) printMeans(rows);
