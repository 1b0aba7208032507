import {
  Context,
  type ContextOptions,
  GuestException,
  LimitError,
  ProgramExit,
  Source,
} from "perigord";
import { SimpleLanguage } from "../../src";

export interface RunOptions extends Omit<ContextOptions, "io"> {
  readonly input?: readonly string[];
}

/** Runs a program in this process. Returns its output, followed by its result, error or status. */
export function run(name: string, text: string, options: RunOptions = {}): string {
  const input = [...(options.input ?? [])];
  let output = "";
  const io = { write: (text: string) => void (output += text), readLine: () => input.shift() };
  const commandLine = { launcher: [], path: name, args: [] };
  const context = new Context(SimpleLanguage, { ...options, io, commandLine });
  let ending: string | undefined;
  try {
    ending = context.language.formatResult(context.eval(new Source(name, text)));
  } catch (error) {
    if (error instanceof GuestException || error instanceof LimitError) ending = error.message;
    else if (error instanceof ProgramExit) ending = `[exit ${error.status}]`;
    else throw error;
  }
  return ending === undefined ? output : `${output}${ending}\n`;
}
