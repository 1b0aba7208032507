/** `npm run bench:lua` times this Lua beside others. */
import { existsSync, readdirSync } from "node:fs";
import { basename, join } from "node:path";
import {
  chosenNames,
  ComparisonTable,
  pathOption,
  positiveNumber,
  readOptions,
  refuse,
} from "perigord/bench";
import { HOME } from "../home";
import { BENCHMARKS, peakTime } from "./awfy";
import { attempt, choosePeers, ourRunner } from "./runners";
import { compareProcesses, type Program } from "./whole-process";

const PEERS = ["luajit", "lua5.1", "wasmoon", "fengari", "javascript"];

/** By their folders under bench. */
const SCRIPT_GROUPS: Readonly<Record<string, string>> = {
  scripts: "Scripts that Lua was tuned on",
  fresh: "Scripts that were kept out of tuning",
  coroutines: "Scripts that switch between coroutines",
};

const USAGE = `Usage: npm run bench:lua -- [options]

  --awfy=DIR         a checkout of smarr/are-we-fast-yet; without it only the scripts run
  --packages=DIR     where "npm install wasmoon fengari" was run
  --only=NAME,...    benchmarks, scripts, or the groups awfy, scripts, fresh and coroutines
  --peers=NAME,...   of luajit, lua5.1, wasmoon, fengari and javascript; by default all that are there
  --iterations=N     of each benchmark, for all but the interpreters (30)
  --runs=N           of each script (3)
  --limit=SECONDS    for one iteration or run (45)`;

const options = readOptions({
  awfy: { type: "string" },
  packages: { type: "string" },
  only: { type: "string" },
  peers: { type: "string" },
  iterations: { type: "string", default: "30" },
  runs: { type: "string", default: "3" },
  limit: { type: "string", default: "45" },
  help: { type: "boolean", short: "h" },
});
const settings = {
  suite: pathOption(options.awfy),
  iterations: positiveNumber("iterations", options.iterations),
  runs: positiveNumber("runs", options.runs),
  limitSeconds: positiveNumber("limit", options.limit),
};
const ours = ourRunner("ours");
const groups = Object.keys(SCRIPT_GROUPS);
const names = [...BENCHMARKS, ...groups.flatMap(scriptsOf)].map(({ name }) => name);
const only = chosenNames("only", options.only, ["awfy", ...groups, ...names]);

function scriptsOf(group: string): Program[] {
  const folder = join(HOME, "bench", group);
  return readdirSync(folder).map((file) => ({
    name: basename(file, ".lua"),
    folder,
    args: [file],
  }));
}

function isChosen(group: string, name: string): boolean {
  return only === undefined || only.includes(group) || only.includes(name);
}

function runSuite(): void {
  const benchmarks = BENCHMARKS.filter(({ name }) => isChosen("awfy", name));
  if (benchmarks.length === 0 || (options.awfy === undefined && only === undefined)) return;
  if (!existsSync(join(settings.suite, "benchmarks/Lua/harness.lua"))) {
    refuse("--awfy must name a checkout of smarr/are-we-fast-yet");
  }
  const peers = choosePeers(PEERS, options);
  const table = new ComparisonTable(
    "Are We Fast Yet, at peak.",
    peers.map(({ name }) => name),
  );
  for (const benchmark of benchmarks) {
    const times = [ours, ...peers].map((runner) =>
      attempt(benchmark.name, runner, () => peakTime(runner, benchmark, settings)),
    );
    table.addRow(benchmark.name, times);
  }
  table.finish();
}

function runScripts(group: string): void {
  const scripts = scriptsOf(group).filter(({ name }) => isChosen(group, name));
  if (scripts.length === 0) return;
  compareProcesses(`${SCRIPT_GROUPS[group]}, whole process.`, scripts, {
    ...settings,
    ours,
    others: [],
    summarize: (times) => Math.min(...times),
  });
}

if (options.help) {
  console.log(USAGE);
} else {
  runSuite();
  groups.forEach(runScripts);
}
