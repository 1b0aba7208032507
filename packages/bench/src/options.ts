import { resolve } from "node:path";
import { parseArgs, type ParseArgsConfig } from "node:util";

/** Ends a script that was given bad arguments. */
export function refuse(problem: string): never {
  console.error(problem);
  process.exit(2);
}

/** Node's `parseArgs`, with a message in the place of a stack trace. */
export function readArguments<T extends ParseArgsConfig>(
  config: T,
): ReturnType<typeof parseArgs<T>> {
  try {
    return parseArgs(config);
  } catch (error) {
    refuse((error as Error).message);
  }
}

export function readOptions<T extends ParseArgsConfig["options"]>(
  options: T,
): ReturnType<typeof parseArgs<{ options: T }>>["values"] {
  return readArguments({ options }).values;
}

export function wholeNumber(flag: string, text: string): number {
  if (!/^\d+$/.test(text)) refuse(`--${flag} takes a whole number, not "${text}"`);
  return Number(text);
}

export function positiveNumber(flag: string, text: string): number {
  return wholeNumber(flag, text) || refuse(`--${flag} must be at least 1`);
}

/** npm starts a script in the project's folder, but a path is meant from where it was typed. */
export function pathOption(path: string = "."): string {
  return resolve(process.env.INIT_CWD ?? ".", path);
}

/** The names in a list such as `a,B`, spelled as they are in `known`. */
export function chosenNames(
  flag: string,
  list: string | undefined,
  known: readonly string[],
): string[] | undefined {
  const find = (typed: string): string =>
    known.find((name) => name.toLowerCase() === typed.toLowerCase()) ??
    refuse(`--${flag} does not know "${typed}". It takes ${known.join(", ")}.`);
  return list?.split(",").filter(Boolean).map(find);
}
