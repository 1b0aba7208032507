import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { execute, positiveNumber, readArguments, refuse } from "perigord/bench";
import { countInstructions } from "./count";
import { measureOnCpu, startCpuTable } from "./on-cpu";
import { findPeers, measureOnGpu, startGpuTable } from "./on-gpu";
import { pack, PERIGORD } from "./pack";
import { BENCHMARKS, succeeds } from "./programs";

const HELP = `Usage: npm run gpu -- [options] [BENCHMARK...]

Runs the tests that need a GPU, and then times the benchmarks on it. The status is 1 if there is no
GPU or a result is wrong.

  --only=tests|benchmarks  run one half
  --quick                  tiny sizes, as a rehearsal
  --python=COMMAND         a Python that has Numba-CUDA (default: python3)
  --cpu                    instead, time threads against one, and auto against off; needs no GPU
  --brief                  with --cpu, one run at one size, of those that have no CUDA C version
  --repeats=N              with --cpu, take the best of N runs (default: 3)
  --count                  instead, count machine instructions beside nvcc's; needs nvcc and cuobjdump
  --pack=DIR               instead, fill DIR with all that this needs, to run as "node gpu.js"

Benchmarks: ${BENCHMARKS.map(({ name }) => name).join(", ")}`;

const CONFIG = {
  allowPositionals: true,
  options: {
    only: { type: "string" },
    quick: { type: "boolean" },
    python: { type: "string", default: "python3" },
    cpu: { type: "boolean" },
    brief: { type: "boolean", default: false },
    repeats: { type: "string", default: "3" },
    count: { type: "boolean" },
    pack: { type: "string" },
    help: { type: "boolean", short: "h" },
  },
} as const;

const { bin } = JSON.parse(readFileSync(join(PERIGORD, "package.json"), "utf8"));
const DOCTOR = [join(PERIGORD, bin.perigord), "doctor"];

type Options = ReturnType<typeof readArguments<typeof CONFIG>>;

/** Runs a step with its output in view, and notes its failure in the status. */
function step(title: string, command: string, ...args: string[]): void {
  console.log(`\n== ${title}`);
  const isWell = spawnSync(command, args, { stdio: "inherit" }).status === 0;
  if (!isWell) process.exitCode = 1;
}

function runTests(quick: boolean | undefined): void {
  const node = process.execPath;
  const checks = [join(__dirname, "checks.js"), "gpu"];
  step("The device and its builtins", node, ...DOCTOR, "--kernels");
  step("Programs against the interpreter", node, ...checks, quick ? "8" : "500");
  if (!succeeds("compute-sanitizer", "--version")) {
    console.log("\nLeaving out compute-sanitizer: it is not on the PATH.");
    return;
  }
  step(
    "The same under compute-sanitizer",
    "compute-sanitizer",
    "--error-exitcode=1",
    node,
    ...checks,
    "40",
  );
}

function runBenchmarks({ values, positionals }: Options, scratch: string): void {
  const repeats = values.brief ? 1 : positiveNumber("repeats", values.repeats);
  console.log("\n== Benchmarks");
  const peers = values.cpu ? undefined : findPeers(scratch, values.python);
  const table = peers === undefined ? startCpuTable(values.brief) : startGpuTable();
  for (const benchmark of BENCHMARKS) {
    const { name, quickSize, cpuSize, fullSize, hasPeers } = benchmark;
    if (positionals.length > 0 ? !positionals.includes(name) : values.brief && hasPeers) continue;
    const size = values.quick ? quickSize : values.cpu ? cpuSize : fullSize;
    const request = { benchmark, size, rounds: values.quick ? 2 : values.brief ? 3 : 4, scratch };
    try {
      table.addRow(
        name,
        peers === undefined
          ? measureOnCpu(request, repeats, values.brief)
          : measureOnGpu(request, peers),
      );
    } catch (error) {
      console.log(`${name} FAILED: ${(error as Error).message}`);
      process.exitCode = 1;
    }
  }
}

/** Another process asks, since a GPU may admit only one, and an open one starts later ones sooner. */
function requireGpu(): void {
  const missing = /^(\w+) +no +(.*)/m.exec(execute([process.execPath, ...DOCTOR]).stdout);
  if (missing === null) return;
  console.error(
    `No GPU (${missing[1]}): ${missing[2]}\n--cpu runs the comparisons that need none.`,
  );
  process.exit(1);
}

function main(options: Options): void {
  const { values, positionals } = options;
  const unknown = positionals.find((word) => !BENCHMARKS.some(({ name }) => name === word));
  if (values.help) return console.log(HELP);
  if (unknown !== undefined) refuse(`There is no benchmark "${unknown}".\n\n${HELP}`);
  if (!/^(tests|benchmarks)$/.test(values.only ?? "tests"))
    refuse("--only takes tests or benchmarks");
  if (values.pack !== undefined) return pack(values.pack);
  if (!values.cpu && !values.count) {
    requireGpu();
    if (values.only !== "benchmarks") runTests(values.quick);
  }
  if (values.only === "tests") return;
  const scratch = mkdtempSync(join(tmpdir(), "perigord-gpu-"));
  try {
    if (values.count) countInstructions(positionals, scratch);
    else runBenchmarks(options, scratch);
  } finally {
    rmSync(scratch, { recursive: true });
  }
}

main(readArguments(CONFIG));
