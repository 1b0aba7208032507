/** The package's entry point for bundlers that target a browser. It has no offloader, and so no Node.js module. */
import type * as compiler from "perigord/compiler";
import { installCompiler } from "perigord/runtime/internal";

export * from "perigord/dsl";
export * from "perigord/runtime";

/* eslint-disable @typescript-eslint/no-require-imports -- Pages that never get hot run none of this. */
installCompiler(() => {
  require("perigord/runtime/generated/ir.gen");
  const { PartialEvaluatingCompiler }: typeof compiler = require("perigord/compiler");
  return new PartialEvaluatingCompiler();
});
