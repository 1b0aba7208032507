import { parseArgs, type ParseArgsConfig } from "node:util";

/** Ends a script that was given bad arguments. */
export function refuse(problem: string): never {
  console.error(problem);
  process.exit(2);
}

export function readOptions<T extends ParseArgsConfig["options"]>(
  options: T,
): ReturnType<typeof parseArgs<{ options: T }>>["values"] {
  try {
    return parseArgs({ options }).values;
  } catch (error) {
    refuse((error as Error).message);
  }
}

export function positiveNumber(flag: string, text: string): number {
  if (!/^[1-9]\d*$/.test(text)) refuse(`--${flag} takes a whole number above 0, not "${text}"`);
  return Number(text);
}
