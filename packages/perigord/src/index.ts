/** The package's entry point: all that a language author uses, with the compiler plugged in. */
import type * as baseline from "perigord/baseline";
import type * as compiler from "perigord/compiler";
import type * as ir from "perigord/ir";
import type * as offload from "perigord/ptx-offload";
import type * as loops from "perigord/ptx-offload/loops";
import {
  installBaseline,
  installCompiler,
  installEvaluator,
  installHostHeap,
} from "perigord/runtime/internal";
import { NodeHeap } from "./node-heap";

export * from "perigord/dsl";
export * from "perigord/runtime";

installHostHeap(new NodeHeap());

/* eslint-disable @typescript-eslint/no-require-imports -- Programs that never get hot load none of this. */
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
  const { createOffloadPass }: typeof loops = require("perigord/ptx-offload/loops");
  const offloadPass = createOffloadPass(() => {
    const { createOffloader }: typeof offload = require("perigord/ptx-offload");
    return createOffloader();
  });
  return new PartialEvaluatingCompiler({ offload: offloadPass });
});
