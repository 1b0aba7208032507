/** `npm run bench:cliffs` measures programs whose shape is hard on a compiler. */
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import {
  chosenNames,
  execute,
  isInstalled,
  pathOption,
  positiveNumber,
  readOptions,
  refuse,
  Table,
} from "perigord/bench";
import { HOME } from "../home";
import { CLIFFS } from "./cliff-programs";
import { attempt, launcherRunner, LUA, type Runner } from "./runners";

const FILES = CLIFFS.map(({ file }) => file);

const USAGE = `Usage: npm run bench:cliffs -- [options]

  --scale=N          multiplies the work of each program (1)
  --only=FILE,...    some of the programs that are listed below
  --keep=DIR         saves the programs there
  --limit=SECONDS    for one run (60)

${FILES.map((file) => `  ${file}`).join("\n")}`;

interface Cost {
  readonly output: string;
  readonly seconds: number;
  readonly megabytes: number;
}

/** The cost of a whole process, or `undefined` if it ran past the limit. */
function measure({ command }: Runner, path: string, limitSeconds: number): Cost | undefined {
  // Node cannot ask what a child used. Killing `time` would leave its child running, so the limit
  // is kept inside it.
  const timed = ["time", "--quiet", "--format=%U %S %M"];
  const limited = ["timeout", "--foreground", "--verbose", String(limitSeconds)];
  try {
    const { stdout, stderr } = execute([...timed, ...limited, ...command, path]);
    const [user, system, kilobytes] = stderr.trim().split(/\s/).slice(-3).map(Number);
    return { output: stdout, seconds: user + system, megabytes: kilobytes / 1024 };
  } catch (error) {
    if (/^timeout: .*TERM/.test((error as Error).message)) return undefined;
    throw error;
  }
}

function runnersOf(file: string): Runner[] {
  const isLua = file.endsWith(".lua");
  const executable = join(HOME, isLua ? "bin/lua" : "../simple-lang/bin/sl");
  const ours = [
    launcherRunner(executable, "default"),
    launcherRunner(executable, "no-compile", "--no-compile"),
  ];
  return isLua ? [...ours, LUA] : ours;
}

function addRow(table: Table, folder: string, file: string, limitSeconds: number): void {
  const remarks: string[] = [];
  const costs = runnersOf(file).map((runner) =>
    attempt(file, runner, () => {
      const cost = measure(runner, join(folder, file), limitSeconds);
      if (cost === undefined) remarks.push(`${runner.name} took more than ${limitSeconds} s`);
      return cost;
    }),
  );
  if (new Set(costs.flatMap((cost) => cost?.output ?? [])).size > 1) {
    remarks.push("the outputs differ");
    process.exitCode = 1;
  }
  const [compiled, interpreted, lua] = costs;
  const cells = [compiled, interpreted, lua].flatMap((cost) => [cost?.seconds, cost?.megabytes]);
  const ratio = compiled && interpreted && compiled.seconds / interpreted.seconds;
  table.addRow(file, [...cells, ratio], remarks.join("; "));
}

function temporaryFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), "perigord-cliffs-"));
  process.on("exit", () => rmSync(folder, { recursive: true }));
  return folder;
}

function main(): void {
  const options = readOptions({
    scale: { type: "string", default: "1" },
    only: { type: "string" },
    keep: { type: "string" },
    limit: { type: "string", default: "60" },
    help: { type: "boolean", short: "h" },
  });
  if (options.help) return console.log(USAGE);
  const scale = positiveNumber("scale", options.scale);
  const limitSeconds = positiveNumber("limit", options.limit);
  const only = chosenNames("only", options.only, FILES) ?? FILES;
  const missing = ["time", "timeout"].find((command) => !isInstalled(command));
  if (missing) refuse(`This benchmark needs GNU ${missing}, which is not installed.`);
  const folder = options.keep === undefined ? temporaryFolder() : pathOption(options.keep);
  mkdirSync(folder, { recursive: true });

  console.log(
    `\nCliffs at scale ${scale} on Node ${process.version}: processor time and peak memory.\n`,
  );
  const columns = ["default", "no-compile", LUA.name].flatMap((name) => [`${name}, s`, "MB"]);
  const table = new Table([...columns, "default/no-compile"], 20);
  for (const { file, source } of CLIFFS.filter(({ file }) => only.includes(file))) {
    writeFileSync(join(folder, file), `${source(scale)}\n`);
    addRow(table, folder, file, limitSeconds);
  }
}

main();
