/** Times scripts from the start of the process to its end. */
import { readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { EXAMPLE_FOLDER, OURS, run } from "./command";

export const SCRIPT_GROUPS = {
  scripts: "Scripts that Lua was tuned on",
  fresh: "Scripts that were kept out of tuning",
};
export type ScriptGroup = keyof typeof SCRIPT_GROUPS;

export function scriptsOf(group: ScriptGroup): string[] {
  return readdirSync(folderOf(group)).map((file) => basename(file, ".lua"));
}

/** The best of `runs` times under each, taking turns. Throws if the outputs differ. */
export function bestTimes(
  group: ScriptGroup,
  name: string,
  { runs, limitSeconds }: { readonly runs: number; readonly limitSeconds: number },
): { ours: number; theirs: number } {
  const best = { ours: Infinity, theirs: Infinity };
  for (let done = 0; done < runs; done++) {
    const theirs = run(["lua5.1", `${name}.lua`], folderOf(group), limitSeconds);
    const ours = run([...OURS, `${name}.lua`], folderOf(group), limitSeconds);
    if (ours.output !== theirs.output) throw new Error("the output differs from that of lua5.1");
    best.ours = Math.min(best.ours, ours.milliseconds);
    best.theirs = Math.min(best.theirs, theirs.milliseconds);
  }
  return best;
}

function folderOf(group: ScriptGroup): string {
  return join(EXAMPLE_FOLDER, "bench", group);
}
