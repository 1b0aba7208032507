/** `npm run bench:lua` times this Lua beside others. */
import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { positiveNumber, readOptions, refuse } from "../options";
import { BENCHMARKS, OUR_RUNNER, peakTime, peerRunners, type Runner } from "./awfy";
import { isInstalled, TooSlow } from "./command";
import { Table } from "./table";
import { bestTimes, SCRIPT_GROUPS, type ScriptGroup, scriptsOf } from "./whole-process";

const USAGE = `Usage: npm run bench:lua -- [options]

  --awfy=DIR         a checkout of smarr/are-we-fast-yet; without it only the scripts run
  --packages=DIR     where "npm install wasmoon fengari" was run
  --only=NAME,...    benchmarks, scripts, or the groups awfy, scripts and fresh
  --peers=NAME,...   of luajit, lua5.1, wasmoon, fengari and javascript; by default all that are there
  --iterations=N     of each benchmark, for all but the interpreters (15)
  --runs=N           of each script (3)
  --limit=SECONDS    for one iteration or run (45)`;

const options = readOptions({
  awfy: { type: "string" },
  packages: { type: "string" },
  only: { type: "string" },
  peers: { type: "string" },
  iterations: { type: "string", default: "15" },
  runs: { type: "string", default: "3" },
  limit: { type: "string", default: "45" },
  help: { type: "boolean", short: "h" },
});
const settings = {
  suite: folderOption(options.awfy),
  iterations: positiveNumber("iterations", options.iterations),
  runs: positiveNumber("runs", options.runs),
  limitSeconds: positiveNumber("limit", options.limit),
};
const groups = Object.keys(SCRIPT_GROUPS) as ScriptGroup[];
const awfyNames = ["awfy", ...BENCHMARKS.map(({ name }) => name)];
const only = namesOption("only", [...awfyNames, ...groups, ...groups.flatMap(scriptsOf)]);

/** npm starts a script in the project's folder, but a path is meant from where it was typed. */
function folderOption(path = "."): string {
  return resolve(process.env.INIT_CWD ?? ".", path);
}

function namesOption(flag: "only" | "peers", known: readonly string[]): string[] | undefined {
  return options[flag]
    ?.split(",")
    .filter(Boolean)
    .map(
      (typed) =>
        known.find((name) => name.toLowerCase() === typed.toLowerCase()) ??
        refuse(`--${flag} does not know "${typed}". It takes ${known.join(", ")}.`),
    );
}

function isChosen(group: string, name: string): boolean {
  return only === undefined || only.includes(group) || only.includes(name);
}

function choosePeers(): Runner[] {
  const packages = folderOption(options.packages);
  const all = peerRunners(packages);
  const wanted = namesOption(
    "peers",
    all.map(({ name }) => name),
  );
  return all.filter(({ name, command }) => {
    if (wanted && !wanted.includes(name)) return false;
    const isPackage = command.includes(packages);
    if (isPackage ? existsSync(join(packages, "node_modules", name)) : isInstalled(command[0]))
      return true;
    const problem = `${name} is not installed${isPackage ? ` in ${packages} (see --packages)` : ""}`;
    if (wanted) refuse(problem);
    console.error(`${problem}, so it is left out.`);
    return false;
  });
}

/** A failure is reported and the run goes on. Only a peer that is too slow leaves the status 0. */
function measure<T>(what: string, isPeer: boolean, action: () => T): T | undefined {
  try {
    return action();
  } catch (error) {
    console.error(`${what}: ${(error as Error).message}`);
    if (!(isPeer && error instanceof TooSlow)) process.exitCode = 1;
    return undefined;
  }
}

function runSuite(): void {
  const benchmarks = BENCHMARKS.filter(({ name }) => isChosen("awfy", name));
  if (benchmarks.length === 0 || (options.awfy === undefined && only === undefined)) return;
  if (!existsSync(join(settings.suite, "benchmarks/Lua/harness.lua"))) {
    refuse("--awfy must name a checkout of smarr/are-we-fast-yet");
  }
  const peers = choosePeers();
  const title = "Are We Fast Yet, at peak. A peer's column is its time over ours.";
  const table = new Table(
    title,
    peers.map(({ name }) => name),
  );
  for (const benchmark of benchmarks) {
    const [ours, ...theirs] = [OUR_RUNNER, ...peers].map((runner) =>
      measure(`${benchmark.name}, ${runner.name}`, runner !== OUR_RUNNER, () =>
        peakTime(runner, benchmark, settings),
      ),
    );
    table.addRow(benchmark.name, ours, theirs);
  }
  table.finish();
}

function runScripts(group: ScriptGroup): void {
  const names = scriptsOf(group).filter((name) => isChosen(group, name));
  if (names.length === 0) return;
  if (!isInstalled("lua5.1"))
    refuse("The scripts are compared with lua5.1, which is not installed.");
  const table = new Table(`${SCRIPT_GROUPS[group]}, whole process.`, ["lua5.1"]);
  for (const name of names) {
    const times = measure(name, false, () => bestTimes(group, name, settings));
    table.addRow(name, times?.ours, [times?.theirs]);
  }
  table.finish();
}

if (options.help) {
  console.log(USAGE);
} else {
  runSuite();
  groups.forEach(runScripts);
}
