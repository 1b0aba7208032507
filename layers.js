/** Which way imports run. ESLint enforces this table, through scripts/layer-rules.js. */

const RUNTIME = "perigord/runtime/internal";

/**
 * For each package, `imports` lists the entries of Perigord that it may use. `folders` lists its
 * folders from the lowest up: each may use the code of those before it, and only the types of those
 * after it. Files outside these folders put the package together, and may use them all.
 */
// prettier-ignore
module.exports = {
  runtime: {
    imports: [],
    folders: [
      "allocation", "text", "speculation", "errors", "source", "numbers", "suspension", "tiering",
      "nodes", "calls", "objects", "instrumentation", "heap", "context", "embedding",
    ],
  },
  nodes: {
    imports: ["perigord/runtime"],
    folders: ["support", "control", "variables", "functions", "methods", "exceptions", "language"],
  },
  dsl: { imports: [RUNTIME, "perigord/runtime", "perigord/dsl/support"] },
  ir: { imports: [RUNTIME], folders: ["staleness"] },
  baseline: {
    imports: [RUNTIME, "perigord/ir"],
    folders: ["output", "printer/state", "printer/operations", "printer/control", "printer", "code"],
  },
  compiler: {
    imports: [RUNTIME, "perigord/ir"],
    folders: [
      "support", "graph", "javascript", "evaluator/state", "deopt", "passes",
      "evaluator/operations", "evaluator/control", "evaluator",
    ],
  },
  "ptx-offload": {
    imports: [RUNTIME, "perigord/ir", "perigord/compiler", "perigord/ptx-offload/loops"],
    folders: [
      "loops", "builtins", "kernel", "analysis", "program", "ptx", "threads", "device", "launch",
      "diagnosis",
    ],
  },
  "dsl-processor": {
    imports: [RUNTIME, "perigord/dsl", "perigord/dsl/support", "perigord/ir"],
    folders: [
      "diagnostics", "model", "check", "read", "generate", "lowering/source", "lowering/code",
      "lowering/constructs", "lowering/project", "lowering", "project", "integrations",
    ],
  },
  tools: {
    imports: [RUNTIME, "perigord/dsl"],
    folders: [
      "io", "inspection", "reports", "launcher", "repl", "coverage", "profiler", "debugger",
      "explorer", "explorer/page/widgets", "explorer/page/model", "explorer/page/views",
      "explorer/page",
    ],
  },
  cli: { imports: ["perigord/dsl-processor", "perigord/ptx-offload"] },
  perigord: {
    imports: [
      RUNTIME, "perigord/runtime", "perigord/dsl", "perigord/ir", "perigord/baseline", "perigord/compiler", "perigord/ptx-offload",
      "perigord/ptx-offload/loops",
    ],
  },
  testing: { imports: ["perigord", RUNTIME] },
  bench: { imports: [] },
};
