/** The launcher's tools, in the order of `--help`. Every run loads this file, so it stays light. */
import { accessSync, constants, existsSync, realpathSync, statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import type * as counter from "../coverage/coverage";
import type * as adapter from "../debugger/adapter";
import type * as explorer from "../explorer";
import type * as profiler from "../profiler/profiler";
import { Dump } from "../reports/dump";
import { TOPICS, traceEvent } from "../reports/trace";
import { loadBundle } from "./bundles";
import { choose, type Settings, UsageError } from "./command-line";
import type { Tool } from "./tool";

const trace: Tool = {
  flags: {
    trace: {
      value: "TOPIC,...",
      multiple: true,
      help: `report to standard error: ${TOPICS.join(", ")}`,
    },
  },
  start(values, { output, language }) {
    const names = (values.trace as string[]).flatMap((list) => list.split(","));
    const topics = new Set(names.map((name) => choose(name, TOPICS, "trace")));
    return {
      listener(event) {
        const lines = traceEvent(event, topics, language.encoding);
        for (const line of lines) output.writeError(`${line}\n`);
      },
    };
  },
};

const dump: Tool = {
  flags: { dump: { value: "DIR", help: "write units' .graph and .js and kernels' .ptx to DIR" } },
  start(values) {
    const files = new Dump(values.dump as string);
    return { listener: (event) => files.record(event) };
  },
};

const profile: Tool = {
  flags: {
    profile: { value: "FILE", bare: "profile.cpuprofile", help: "time functions and lines" },
  },
  start: (values, { output, settings }) =>
    loadBundle<typeof profiler>("profiler").startProfiler(
      reportPath(values.profile, settings),
      output,
    ),
};

const coverage: Tool = {
  flags: { coverage: { value: "FILE", bare: "lcov.info", help: "count what runs, as lcov" } },
  start: (values, { settings }) =>
    loadBundle<typeof counter>("coverage").startCoverage(reportPath(values.coverage, settings)),
};

const dap: Tool = {
  flags: { dap: { help: "serve the Debug Adapter Protocol on standard input and output" } },
  start: (_, session) => ({
    run: () => loadBundle<typeof adapter>("debug-adapter").runAdapter(session),
  }),
};

const explore: Tool = {
  flags: { explore: { value: "FILE.html", help: "write a page that shows what the engine did" } },
  start({ explore: file }, { settings }) {
    // Otherwise `--explore PROGRAM` would overwrite the program.
    if (!/\.html?$/i.test(file as string)) {
      throw new UsageError(`--explore takes an .html file, not "${file}"`);
    }
    return loadBundle<typeof explorer>("explorer").startExplorer(reportPath(file, settings));
  },
};

/** A report is written at the end, which is too late to learn that it has no place. */
function reportPath(value: unknown, { file }: Settings): string {
  if (value === "") throw new UsageError("a report's FILE cannot be empty");
  const path = resolve(value as string);
  accessSync(dirname(path), constants.W_OK);
  const existing = statSync(path, { throwIfNoEntry: false });
  if (existing?.isDirectory())
    throw new UsageError(`"${value}" is a folder, not a file for a report`);
  if (
    existing &&
    file !== undefined &&
    existsSync(file) &&
    realpathSync(file) === realpathSync(path)
  ) {
    throw new UsageError(`a report would overwrite the program "${file}"`);
  }
  return path;
}

export const TOOLS: readonly Tool[] = [trace, dump, profile, coverage, explore, dap];
