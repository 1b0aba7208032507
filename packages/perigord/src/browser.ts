/** The package's entry point for bundlers that target a browser. It has no offloader, and so no Node.js module. */
import type * as baseline from "perigord/baseline";
import type * as compiler from "perigord/compiler";
import type * as ir from "perigord/ir";
import { installBaseline, installCompiler, installEvaluator } from "perigord/runtime/internal";

export * from "perigord/dsl";
export * from "perigord/runtime";

/* eslint-disable @typescript-eslint/no-require-imports -- Pages that never get hot run none of this. */
installBaseline(() => {
  require("perigord/runtime/generated/ir.gen");
  const { BaselineCompiler }: typeof baseline = require("perigord/baseline");
  return new BaselineCompiler();
});
installEvaluator(() => {
  require("perigord/runtime/generated/ir.gen");
  const { callUnder }: typeof ir = require("perigord/ir");
  return callUnder;
});
installCompiler(() => {
  require("perigord/runtime/generated/ir.gen");
  const { PartialEvaluatingCompiler }: typeof compiler = require("perigord/compiler");
  return new PartialEvaluatingCompiler();
});
