/** The launcher's tools, in the order of `--help`. Every run loads this file, so it stays light. */
import { Dump } from "../reports/dump";
import { TOPICS, traceEvent } from "../reports/trace";
import { choose } from "./command-line";
import type { Tool } from "./tool";

const trace: Tool = {
  flags: {
    trace: {
      value: "TOPIC,...",
      multiple: true,
      help: `report to standard error: ${TOPICS.join(", ")}`,
    },
  },
  start(values, { output }) {
    const names = (values.trace as string[]).flatMap((list) => list.split(","));
    const topics = new Set(names.map((name) => choose(name, TOPICS, "trace")));
    return {
      listener(event) {
        for (const line of traceEvent(event, topics)) output.writeError(`${line}\n`);
      },
    };
  },
};

const dump: Tool = {
  flags: { dump: { value: "DIR", help: "write each unit's .js and each kernel's .ptx to DIR" } },
  start(values) {
    const files = new Dump(values.dump as string);
    return { listener: (event) => files.record(event) };
  },
};

export const TOOLS: readonly Tool[] = [trace, dump];
