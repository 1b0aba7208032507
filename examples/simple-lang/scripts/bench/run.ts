/**
 * `npm run bench -- [NAME...] [OPTION...]` times each `NAME.sl` beside its JavaScript twin `NAME.js`.
 *
 *     --dir=DIR        where the programs are; may be repeated (default: bench and its folders)
 *     --peer=COMMAND   also time this shell command, with the `.sl` file as its last argument
 *     --no-compile     time our interpreter alone
 *     --iterations=N   stop each program after N iterations
 *     --repeat=N       run each program N times, and keep the best of each figure
 *     --json=FILE      also write the figures to FILE
 */
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { cpus } from "node:os";
import { basename, join, resolve } from "node:path";
import { positiveNumber, readArguments, refuse } from "perigord/bench";
import { HOME, slArguments } from "../../test/support/executable";
import { findExtension } from "./extensions";
import { measure, type Measurement } from "./measure";
import { byPhase, type Report, type Result, type Rival, type Times } from "./results";
import { ResultTable } from "./table";

interface Program {
  readonly name: string;
  readonly folder: string;
  /** Its path, without `.sl` or `.js`. */
  readonly stem: string;
}

const { values, positionals } = readArguments({
  allowPositionals: true,
  options: {
    dir: { type: "string", multiple: true },
    peer: { type: "string" },
    "no-compile": { type: "boolean" },
    iterations: { type: "string" },
    repeat: { type: "string", default: "1" },
    json: { type: "string" },
  },
});
const flags = values["no-compile"] ? ["--no-compile"] : [];
const limit = values.iterations ? positiveNumber("iterations", values.iterations) : Infinity;
const repeats = positiveNumber("repeat", values.repeat);

function programsIn(directory: string): Program[] {
  if (!existsSync(directory)) refuse(`There is no folder ${directory}.`);
  return readdirSync(directory)
    .filter((file) => file.endsWith(".sl"))
    .map((file) => basename(file, ".sl"))
    .map((name) => ({ name, folder: basename(directory), stem: resolve(directory, name) }));
}

function choosePrograms(): Program[] {
  const directories = values.dir ?? ["", "more", "fresh"].map((name) => join(HOME, "bench", name));
  const available = directories.flatMap(programsIn);
  if (available.length === 0) refuse(`There are no benchmarks in ${directories.join(", ")}.`);
  const names = available.map(({ name }) => name);
  const unknown = positionals.find((name) => !names.includes(name));
  if (unknown !== undefined) refuse(`No benchmark "${unknown}". There are: ${names.join(", ")}.`);
  return available.filter(({ name }) => positionals.length === 0 || positionals.includes(name));
}

/** The sides take turns, so that a slow spell of the machine does not fall on one alone. */
async function compare({ name, folder, stem }: Program, peer?: string): Promise<Result> {
  const commands = new Map<Rival | "ours", string[]>([
    ["twin", [process.execPath, `${stem}.js`]],
    ["ours", [process.execPath, ...slArguments("default", ...flags, `${stem}.sl`)]],
  ]);
  if (peer !== undefined) commands.set("peer", ["sh", "-c", `${peer} "$1"`, "sh", `${stem}.sl`]);
  const best: Partial<Record<Rival | "ours", Times>> = {};
  let expected: string | undefined;
  for (let round = 0; round < repeats; round++) {
    for (const [side, command] of commands) {
      const { times, checksums }: Measurement = await measure(command, limit).catch((error) => {
        throw new Error(`${side}: ${error.message}`);
      });
      expected ??= checksums;
      if (checksums !== expected) throw new Error(`${side}: the checksums differ from the twin's`);
      best[side] = byPhase((phase) => Math.min(times[phase], best[side]?.[phase] ?? Infinity));
    }
  }
  return { name, folder, ours: best.ours!, twin: best.twin!, peer: best.peer };
}

function summarize(table: ResultTable, results: Result[]): void {
  const folders = new Set(results.map(({ folder }) => folder));
  for (const folder of folders.size > 1 ? folders : []) {
    const inFolder = results.filter((result) => result.folder === folder);
    table.addMean(`mean of ${folder}`, inFolder);
  }
  table.addMean("geometric mean", results);
  if (values.json === undefined) return;
  const report: Report = { node: process.version, processor: cpus()[0].model, flags, results };
  const rounded = (_key: string, value: unknown): unknown =>
    typeof value === "number" ? Number(value.toPrecision(4)) : value;
  writeFileSync(values.json, `${JSON.stringify(report, rounded, 2)}\n`);
}

async function main(): Promise<void> {
  const programs = choosePrograms();
  const table = new ResultTable(values.peer === undefined ? ["twin"] : ["twin", "peer"]);
  const results: Result[] = [];
  for (const program of programs) {
    try {
      const extension = values.peer && findExtension(readFileSync(`${program.stem}.sl`, "utf8"));
      const result = await compare(program, extension ? undefined : values.peer);
      results.push(result);
      table.addResult(result, extension && `peer skipped: uses ${extension}`);
    } catch (error) {
      console.error(`${program.name}: ${(error as Error).message}`);
      process.exitCode = 1;
    }
  }
  // A mean that leaves out a failure would flatter.
  if (results.length === programs.length) summarize(table, results);
}

// Only an orderly exit stops the program that is being measured.
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit(1));
void main();
