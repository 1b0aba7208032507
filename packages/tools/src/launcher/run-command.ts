import {
  BailoutError,
  type LanguageClass,
  NoGpuError,
  StaleCodeError,
} from "perigord/runtime/internal";
import type { Output } from "../io/output";
import { ENGINE_FLAGS, HELP_FLAG, helpText, parseCommandLine, UsageError } from "./command-line";
import type { GuestThreadData } from "./launch";
import { Session } from "./session";
import { TOOLS } from "./tools";

/** Does what the command line says, and returns the status for the process. */
export function runCommand(launch: GuestThreadData, output: Output): number {
  const fail = (status: number, message: string): number => {
    output.writeError(`${message}\n`);
    return status;
  };
  try {
    const language = loadLanguage(launch);
    const toolFlags = TOOLS.map((tool) => tool.flags);
    const flags = Object.assign({}, language.scriptFlags, ENGINE_FLAGS, ...toolFlags, HELP_FLAG);
    const syntax = { flags, takesArguments: language.takesArguments };
    const settings = parseCommandLine(launch.args, syntax);
    if (!settings.values.help) return new Session(launch, language, settings, output).run(TOOLS);
    output.write(helpText(launch.command, syntax));
    return 0;
  } catch (error) {
    if (error instanceof BailoutError || error instanceof StaleCodeError)
      return fail(1, error.message);
    if (error instanceof UsageError) {
      return fail(2, `${launch.command}: ${error.message}\nTry "${launch.command} --help".`);
    }
    if (error instanceof NoGpuError || isSystemError(error))
      return fail(1, `${launch.command}: ${error.message}`);
    throw error;
  }
}

function loadLanguage({ module, exportName }: GuestThreadData): LanguageClass {
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- Known only at run time.
  const language: unknown = require(module)[exportName];
  if (typeof language !== "function") throw new Error(`${module} exports no class ${exportName}.`);
  return language as LanguageClass;
}

function isSystemError(error: unknown): error is NodeJS.ErrnoException {
  return error instanceof Error && "syscall" in error;
}
