/** Plugs the tiers into the runtime. Each is loaded when a program first needs it. */
import type * as baseline from "perigord/baseline";
import type * as compiler from "perigord/compiler";
import type * as ir from "perigord/ir";
import { installBaseline, installCompiler, installEvaluator } from "perigord/runtime/internal";

/* eslint-disable @typescript-eslint/no-require-imports -- Programs that never get hot load none of this. */
export function installTiers(loadOffloadPass?: () => compiler.OffloadPass): void {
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
    return new PartialEvaluatingCompiler({ offload: loadOffloadPass?.() });
  });
}
