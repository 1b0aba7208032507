/** Times programs from the start of the process to its end, and checks them against lua5.1. */
import { ComparisonTable, execute, inTurns, isInstalled, refuse } from "perigord/bench";
import { attempt, LUA, type Runner } from "./runners";

export interface Program {
  readonly name: string;
  /** Where it is started. */
  readonly folder: string;
  /** The Lua file, and then that file's arguments. */
  readonly args: readonly string[];
}

export interface Method {
  readonly ours: Runner;
  /** Besides lua5.1. */
  readonly others: readonly Runner[];
  readonly runs: number;
  readonly limitSeconds: number;
  /** Makes one figure of a runner's times. */
  summarize(times: number[]): number;
}

export function compareProcesses(
  title: string,
  programs: readonly Program[],
  method: Method,
): void {
  if (!isInstalled(LUA.name)) refuse("Outputs are compared with lua5.1, which is not installed.");
  const table = new ComparisonTable(
    title,
    [LUA, ...method.others].map(({ name }) => name),
  );
  for (const program of programs) addRow(table, program, method);
  table.finish();
}

/**
 * A run of ours fails if it prints anything else than lua5.1 does. A peer keeps its time, with a
 * remark, since another version of Lua may rightly order keys or print numbers in another way.
 */
function addRow(table: ComparisonTable, { name, folder, args }: Program, method: Method): void {
  const conditions = {
    cwd: folder,
    limitSeconds: method.limitSeconds,
    encoding: "latin1",
  } as const;
  const runners = [LUA, method.ours, ...method.others];
  const failed = new Set<Runner>();
  const remarks = new Set<string>();
  let expected: string | undefined;

  const time = (runner: Runner): number => {
    if (runner !== LUA && expected === undefined) throw new Error("there is no output to expect");
    const { stdout, milliseconds } = execute([...runner.command, ...args], conditions);
    expected ??= stdout;
    if (stdout === expected) return milliseconds;
    if (runner.isOurs) throw new Error("the output differs from that of lua5.1");
    remarks.add(`${runner.name} prints something else`);
    return milliseconds;
  };
  const times = inTurns(runners, method.runs, (runner) => {
    const milliseconds = failed.has(runner) ? undefined : attempt(name, runner, () => time(runner));
    if (milliseconds === undefined) failed.add(runner);
    return milliseconds!;
  });
  const [lua, ours, ...others] = runners.map((runner, index) =>
    failed.has(runner) ? undefined : method.summarize(times[index]),
  );
  table.addRow(name, [ours, lua, ...others], [...remarks].join("; "));
}
