import { parseArgs, type ParseArgsConfig } from "node:util";
import { type ContextOptions, MODES, OFFLOAD_MODES, type OffloadMode } from "perigord/runtime";
import { type Topic, TOPICS } from "../reports/trace";

export class UsageError extends Error {}

export interface Settings {
  readonly file: string;
  readonly engine: Pick<ContextOptions, "mode" | "offload" | "strict" | "seed">;
  readonly topics: ReadonlySet<Topic>;
  readonly dumpDirectory: string | undefined;
}

const CONFIG = {
  allowPositionals: true,
  options: {
    "no-compile": { type: "boolean" },
    "compile-immediately": { type: "boolean" },
    "deopt-stress": { type: "boolean" },
    seed: { type: "string" },
    offload: { type: "string", default: "auto" },
    strict: { type: "boolean" },
    trace: { type: "string", multiple: true },
    dump: { type: "string" },
    help: { type: "boolean", short: "h" },
  },
} as const satisfies ParseArgsConfig;

export function helpText(command: string): string {
  return `Usage: ${command} [options] FILE

Runs the program in FILE. Hot functions and loops are compiled as it runs.

Options:
  --no-compile           only interpret
  --compile-immediately  compile at the lowest thresholds
  --deopt-stress         compile early, and leave compiled code at random points
  --seed=N               choose the points of --deopt-stress (default: 1)
  --strict               fail when hot code cannot be compiled
  --offload=WHERE        where hot array loops run: ${OFFLOAD_MODES.join(", ")} (default: auto)
  --trace=TOPIC,...      report to standard error: ${TOPICS.join(", ")}
  --dump=DIR             write each unit's .js and each kernel's .ptx to DIR
  -h, --help             show this text
`;
}

export function parseCommandLine(args: readonly string[]): Settings | "help" {
  const { values, positionals } = parseFlags(args);
  if (values.help) return "help";
  if (positionals.length !== 1) {
    throw new UsageError(`expected one FILE, but got ${positionals.length}`);
  }
  const modes = MODES.filter((mode) => mode !== "default" && values[mode]);
  if (modes.length > 1) throw new UsageError(`--${modes[0]} and --${modes[1]} exclude each other`);
  return {
    file: positionals[0],
    engine: {
      mode: modes[0],
      offload: parseOffload(values.offload),
      strict: values.strict,
      seed: parseSeed(values.seed),
    },
    topics: new Set(values.trace?.flatMap((list) => list.split(",")).map(parseTopic)),
    dumpDirectory: values.dump,
  };
}

function parseFlags(args: readonly string[]): ReturnType<typeof parseArgs<typeof CONFIG>> {
  try {
    return parseArgs({ ...CONFIG, args: [...args] });
  } catch (error) {
    throw new UsageError((error as Error).message);
  }
}

function parseSeed(text: string | undefined): number | undefined {
  if (text === undefined) return undefined;
  if (/^\d{1,15}$/.test(text)) return Number(text);
  throw new UsageError(`--seed takes a whole number of up to 15 digits, not "${text}"`);
}

function parseOffload(name: string): OffloadMode {
  const mode = OFFLOAD_MODES.find((known) => known === name);
  if (mode !== undefined) return mode;
  throw new UsageError(`cannot offload to "${name}"; the choices are ${OFFLOAD_MODES.join(", ")}`);
}

function parseTopic(name: string): Topic {
  const topic = TOPICS.find((known) => known === name);
  if (topic !== undefined) return topic;
  throw new UsageError(`cannot trace "${name}"; the topics are ${TOPICS.join(", ")}`);
}
