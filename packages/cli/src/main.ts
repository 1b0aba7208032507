#!/usr/bin/env node
import { buildAddonCommand } from "./build-addon";
import { type Command, USAGE_STATUS } from "./command";
import { doctorCommand } from "./doctor";
import { generateCommand } from "./generate";
import { initCommand } from "./init";

const COMMANDS = new Map<string, Command>([
  ["init", initCommand],
  ["generate", generateCommand],
  ["doctor", doctorCommand],
  ["build-addon", buildAddonCommand],
]);

const USAGE = [
  "Usage: perigord COMMAND [options]",
  "",
  ...[...COMMANDS].map(([name, { summary }]) => `  ${name.padEnd(13)}${summary}`),
  "",
  "Each command has its own --help.",
].join("\n");

async function main([name, ...args]: string[]): Promise<number> {
  if (name === "--help" || name === "-h") {
    console.log(USAGE);
    return 0;
  }
  const command = COMMANDS.get(name);
  if (command === undefined) {
    console.error(
      name === undefined ? USAGE : `perigord: there is no command "${name}".\n\n${USAGE}`,
    );
    return USAGE_STATUS;
  }
  try {
    return await command.run(args);
  } catch (error) {
    // Node's own errors, such as a bad flag or a folder that cannot be written, explain themselves.
    const { code, message } = error as NodeJS.ErrnoException;
    if (typeof code !== "string") throw error;
    console.error(`perigord ${name}: ${message}`);
    return code.startsWith("ERR_PARSE_ARGS") ? USAGE_STATUS : 1;
  }
}

void main(process.argv.slice(2)).then((status) => (process.exitCode = status));
