/** `npm run bench:real` checks and times other people's programs as whole processes. */
import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import {
  chosenNames,
  median,
  pathOption,
  positiveNumber,
  readOptions,
  refuse,
} from "perigord/bench";
import { HOME } from "../home";
import { REAL_PROGRAMS, type RealProgram } from "./real-programs";
import { choosePeers, ourRunner } from "./runners";
import { compareProcesses, type Program } from "./whole-process";

const GROUPS = {
  tuning: "Real programs that are used for tuning",
  aside: "Real programs that are kept out of tuning",
};

const USAGE = `Usage: npm run bench:real -- --dir=DIR [options]

  --dir=DIR          holds the clones that are listed below
  --packages=DIR     where "npm install wasmoon" was run
  --only=NAME,...    some of the programs, or the groups tuning and aside
  --peers=NAME,...   of luajit and wasmoon; by default both, if they are there
  --runs=N           of each program under each Lua (5)
  --limit=SECONDS    for one run (120)

${REAL_PROGRAMS.map((each) => `  ${each.name.padEnd(12)}${groupOf(each).padEnd(7)}${describe(each)}`).join("\n")}`;

function groupOf({ isKeptAside }: RealProgram): keyof typeof GROUPS {
  return isKeptAside ? "aside" : "tuning";
}

function describe({ repository, commit, build }: RealProgram): string {
  return `${repository} at ${commit}${build ? `, after "${build.command}"` : ""}`;
}

/** The program, unless something that it needs is missing from `directory`. */
function locate(program: RealProgram, directory: string): Program | undefined {
  const { name, args = [join(HOME, "bench/real", `${name}.lua`)], reads = [] } = program;
  const cloneOf = ({ repository }: RealProgram): string => join(directory, basename(repository));
  const needed = [program, ...REAL_PROGRAMS.filter((other) => reads.includes(other.name))];
  const missing = needed.find((each) => !existsSync(join(cloneOf(each), each.build?.makes ?? "")));
  if (missing === undefined) return { name, folder: cloneOf(program), args };
  console.error(`${name} is left out: ${cloneOf(missing)} should hold ${describe(missing)}.`);
  return undefined;
}

function main(): void {
  const options = readOptions({
    dir: { type: "string" },
    packages: { type: "string" },
    only: { type: "string" },
    peers: { type: "string" },
    runs: { type: "string", default: "5" },
    limit: { type: "string", default: "120" },
    help: { type: "boolean", short: "h" },
  });
  if (options.help) return console.log(USAGE);
  const directory = pathOption(options.dir ?? refuse(USAGE));
  const runs = positiveNumber("runs", options.runs);
  const limitSeconds = positiveNumber("limit", options.limit);
  const names = REAL_PROGRAMS.map(({ name }) => name);
  const only = chosenNames("only", options.only, [...Object.keys(GROUPS), ...names]) ?? names;
  const chosen = REAL_PROGRAMS.filter(
    (program) => only.includes(program.name) || only.includes(groupOf(program)),
  );
  const tables = Object.entries(GROUPS).flatMap(([group, title]) => {
    const members = chosen.filter((program) => groupOf(program) === group);
    const programs = members.flatMap((program) => locate(program, directory) ?? []);
    return programs.length > 0 ? { title, programs } : [];
  });
  if (tables.length === 0) refuse("No program was run.");
  const peers = choosePeers(["luajit", "wasmoon"], options);
  const method = `on Node ${process.version}, whole process, median of ${runs}`;
  for (const { title, programs } of tables) {
    compareProcesses(`${title}, ${method}.`, programs, {
      ours: ourRunner("ours"),
      others: [...peers, ourRunner("no-compile", "--no-compile")],
      runs,
      limitSeconds,
      summarize: median,
    });
  }
}

main();
