/** The commands that run a Lua file: ours, and those of the peers. */
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { chosenNames, isInstalled, pathOption, refuse } from "perigord/bench";
import { HOME } from "../home";

export interface Runner {
  readonly name: string;
  /** The file and its arguments follow it. */
  readonly command: readonly string[];
  readonly isOurs?: boolean;
}

export const LUA: Runner = { name: "lua5.1", command: ["lua5.1"] };

/** The peers that npm installs, and `peer-host.js` runs. */
const HOSTED = ["wasmoon", "fengari"];

export function ourRunner(name: string, ...flags: string[]): Runner {
  return launcherRunner(join(HOME, "bin/lua"), name, ...flags);
}

/** Runs a language's executable on this very Node, with the flag that it gives Node. */
export function launcherRunner(executable: string, name: string, ...flags: string[]): Runner {
  const nodeFlags = readFileSync(executable, "utf8").match(/(?<=node )--\S+/g) ?? [];
  return { name, command: [process.execPath, ...nodeFlags, executable, ...flags], isOurs: true };
}

/**
 * The peers that `--peers` chooses from `names`, or by default all that are installed. `--packages`
 * is the folder in which npm has installed the hosted ones.
 */
export function choosePeers(
  names: readonly string[],
  options: { readonly peers?: string; readonly packages?: string },
): Runner[] {
  const packages = pathOption(options.packages);
  const wanted = chosenNames("peers", options.peers, names);
  return (wanted ?? names).flatMap((name) => {
    if (name === "javascript") return { name, command: [process.execPath] };
    const isHosted = HOSTED.includes(name);
    if (isHosted && existsSync(join(packages, "node_modules", name))) {
      return { name, command: [process.execPath, join(__dirname, "peer-host.js"), name, packages] };
    }
    if (!isHosted && isInstalled(name)) return { name, command: [name] };
    const problem = `${name} is not installed${isHosted ? ` in ${packages} (see --packages)` : ""}`;
    if (wanted) refuse(problem);
    console.error(`${problem}, so it is left out.`);
    return [];
  });
}

/** Reports a failed run, and lets the others go on. Only a failure of ours sets the status. */
export function attempt<T>(program: string, runner: Runner, action: () => T): T | undefined {
  try {
    return action();
  } catch (error) {
    console.error(`${program}, ${runner.name}: ${(error as Error).message.split("\n")[0]}`);
    if (runner.isOurs) process.exitCode = 1;
    return undefined;
  }
}
