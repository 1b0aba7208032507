import { parseArgs, type ParseArgsConfig } from "node:util";
import { type ContextOptions, MODES, OFFLOAD_MODES } from "perigord/runtime/internal";

export class UsageError extends Error {}

export interface Flag {
  /** What `--help` calls its value. A flag without one is a switch. */
  readonly value?: string;
  /** The value that the flag has if it is given without one. */
  readonly bare?: string;
  readonly multiple?: boolean;
  readonly short?: string;
  readonly help: string;
}

export type Flags = Readonly<Record<string, Flag>>;
export type FlagValues = Readonly<Record<string, string | boolean | string[] | undefined>>;

export interface Syntax {
  readonly flags: Flags;
  /** Whether the flags end at FILE, and the rest belongs to the program. */
  readonly takesArguments: boolean;
}

export interface Settings {
  readonly values: FlagValues;
  /** The flags that have a value, in the order in which they were given. */
  readonly sequence: readonly { readonly name: string; readonly value: string }[];
  readonly file: string | undefined;
  readonly args: readonly string[];
}

/** As FILE. */
export const STANDARD_INPUT = "-";

export const ENGINE_FLAGS: Flags = {
  "no-compile": { help: "only interpret" },
  baseline: { help: "print baseline code at the lowest thresholds, and optimize nothing" },
  "compile-immediately": { help: "optimize at the lowest thresholds" },
  "deopt-stress": { help: "compile early, and leave compiled code at random points" },
  seed: { value: "N", help: "choose the points of --deopt-stress (default: 1)" },
  eager: { help: "optimize hot code early, whether or not that pays" },
  strict: { help: "like --eager, and fail when hot code cannot be optimized" },
  offload: {
    value: "WHERE",
    help: `where hot array loops run: ${OFFLOAD_MODES.join(", ")} (default: auto)`,
  },
  timeout: { value: "MS", help: "stop the program after MS milliseconds" },
  "max-steps": { value: "N", help: "stop it after N calls and loop iterations" },
  "max-memory": { value: "MB", help: "stop it if it keeps more than MB megabytes alive" },
};

export const HELP_FLAG: Flags = { help: { short: "h", help: "show this text" } };

export function helpText(command: string, { flags, takesArguments }: Syntax): string {
  const rows = Object.entries(flags).map(([name, { short, value, bare, help }]) => ({
    usage: `${short ? `-${short}, ` : ""}--${name}${bare ? `[=${value}]` : value ? `=${value}` : ""}`,
    help: bare ? `${help} (default: ${bare})` : help,
  }));
  const width = Math.max(...rows.map(({ usage }) => usage.length));
  return `Usage: ${command} [options] [FILE${takesArguments ? " [arguments]" : ""}]

Runs the program in FILE. Hot functions and loops are compiled as it runs.
Without a FILE, it evaluates what you type. The FILE "${STANDARD_INPUT}" is standard input.

Options:
${rows.map(({ usage, help }) => `  ${usage.padEnd(width)}  ${help}\n`).join("")}`;
}

export function parseCommandLine(words: readonly string[], syntax: Syntax): Settings {
  // Node has put this character for each byte that is not UTF-8, and the bytes are gone.
  const damaged = words.find((word) => word.includes("\ufffd"));
  if (damaged) throw new UsageError(`the argument "${damaged}" is not in the encoding UTF-8`);
  const options: ParseArgsConfig["options"] = {};
  for (const [name, { value, multiple = false, short }] of Object.entries(syntax.flags)) {
    options[name] = { type: value ? "string" : "boolean", multiple, ...(short && { short }) };
  }
  const args = words.map((word) => {
    const bare = word.startsWith("--") ? syntax.flags[word.slice(2)]?.bare : undefined;
    return bare === undefined ? word : `${word}=${bare}`;
  });
  const end = syntax.takesArguments ? indexAfterFile({ options, args }) : words.length;
  let parsed;
  try {
    parsed = parseArgs({ options, args: args.slice(0, end), allowPositionals: true, tokens: true });
  } catch (error) {
    throw new UsageError((error as Error).message);
  }
  const { values, positionals, tokens } = parsed;
  if (positionals.length > 1)
    throw new UsageError(`expected one FILE, but got ${positionals.length}`);
  const sequence = tokens.flatMap((token) =>
    token.kind === "option" && token.value !== undefined
      ? [{ name: token.name, value: token.value }]
      : [],
  );
  return { values: values as FlagValues, sequence, file: positionals[0], args: words.slice(end) };
}

function indexAfterFile(config: ParseArgsConfig): number {
  const { tokens } = parseArgs({ ...config, strict: false, allowPositionals: true, tokens: true });
  return (tokens.find(({ kind }) => kind === "positional")?.index ?? Infinity) + 1;
}

/** What `ENGINE_FLAGS` ask of a context. */
export function engineOptions(values: FlagValues): ContextOptions {
  const modes = MODES.filter((mode) => values[mode]);
  if (modes.length > 1) throw new UsageError(`--${modes[0]} and --${modes[1]} exclude each other`);
  return {
    mode: modes[0],
    offload: choose((values.offload ?? "auto") as string, OFFLOAD_MODES, "offload to"),
    strict: values.strict === true,
    eager: values.eager === true || undefined,
    seed: wholeNumber(values, "seed"),
    timeout: wholeNumber(values, "timeout"),
    maxSteps: wholeNumber(values, "max-steps"),
    maxMemory: (wholeNumber(values, "max-memory") ?? Infinity) * 2 ** 20,
  };
}

export function wholeNumber(values: FlagValues, flag: string): number | undefined {
  const text = values[flag] as string | undefined;
  if (text === undefined) return undefined;
  if (/^\d{1,15}$/.test(text)) return Number(text);
  throw new UsageError(`--${flag} takes a whole number of up to 15 digits, not "${text}"`);
}

export function choose<T extends string>(name: string, choices: readonly T[], verb: string): T {
  const chosen = choices.find((known) => known === name);
  if (chosen !== undefined) return chosen;
  throw new UsageError(`cannot ${verb} "${name}"; the choices are ${choices.join(", ")}`);
}
