import { readFileSync } from "node:fs";
import { basename } from "node:path";
import {
  BailoutError,
  Context,
  type EngineEvent,
  GuestException,
  type LanguageClass,
  NoGpuError,
  ProgramExit,
  Source,
} from "perigord/runtime";
import { LineReader } from "../io/line-reader";
import { isTerminal, STDERR } from "../io/descriptors";
import type { Output } from "../io/output";
import { Dump } from "../reports/dump";
import { describeGuestError } from "../reports/guest-error";
import { traceEvent } from "../reports/trace";
import { helpText, parseCommandLine, type Settings, UsageError } from "./command-line";
import type { GuestThreadData } from "./launch";

/** Does what the command line says, and returns the status for the process. */
export function runCommand(launch: GuestThreadData, output: Output): number {
  const fail = (status: number, message: string): number => {
    output.writeError(`${message}\n`);
    return status;
  };
  try {
    const settings = parseCommandLine(launch.args);
    if (settings === "help") output.write(helpText(launch.command));
    else runProgram(loadLanguage(launch), settings, output);
    return 0;
  } catch (error) {
    if (error instanceof ProgramExit) return error.status & 0xff;
    if (error instanceof GuestException) {
      return fail(1, isTerminal(STDERR) ? describeGuestError(error) : error.message);
    }
    if (error instanceof BailoutError) return fail(1, error.message);
    // Known by name, since this package does not import the DSL.
    if (error instanceof Error && error.name === "StaleCodeError") return fail(1, error.message);
    if (error instanceof UsageError) {
      return fail(2, `${launch.command}: ${error.message}\nTry "${launch.command} --help".`);
    }
    if (error instanceof NoGpuError || isSystemError(error))
      return fail(1, `${launch.command}: ${error.message}`);
    throw error;
  }
}

function runProgram(language: LanguageClass, settings: Settings, output: Output): void {
  const text = new TextDecoder().decode(readFileSync(settings.file));
  const input = new LineReader(() => output.flush());
  const context = new Context(language, {
    ...settings.engine,
    io: { write: (text) => output.write(text), readLine: () => input.readLine() },
    listener: listenerFor(settings, output),
  });
  const result = context.eval(new Source(basename(settings.file), text));
  const shown = context.language.formatResult(result);
  if (shown !== undefined) output.write(`${shown}\n`);
}

function loadLanguage({ module, exportName }: GuestThreadData): LanguageClass {
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- Known only at run time.
  const language: unknown = require(module)[exportName];
  if (typeof language !== "function") throw new Error(`${module} exports no class ${exportName}.`);
  return language as LanguageClass;
}

/** With no listener, the engine does not even build its events. */
function listenerFor(
  { topics, dumpDirectory }: Settings,
  output: Output,
): ((event: EngineEvent) => void) | undefined {
  if (topics.size === 0 && dumpDirectory === undefined) return undefined;
  const dump = dumpDirectory === undefined ? undefined : new Dump(dumpDirectory);
  return (event) => {
    dump?.record(event);
    for (const line of traceEvent(event, topics)) output.writeError(`${line}\n`);
  };
}

function isSystemError(error: unknown): error is NodeJS.ErrnoException {
  return error instanceof Error && "syscall" in error;
}
