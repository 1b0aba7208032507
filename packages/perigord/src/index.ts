/** The package's entry point: all that a language author uses, with the compiler plugged in. */
import type * as compiler from "perigord/compiler";
import type * as offload from "perigord/ptx-offload";
import { installCompiler } from "perigord/runtime/internal";

export * from "perigord/dsl";
export * from "perigord/runtime";

/* eslint-disable @typescript-eslint/no-require-imports -- Programs that never get hot load none of this. */
installCompiler(() => {
  require("perigord/runtime/generated/ir.gen");
  const { PartialEvaluatingCompiler }: typeof compiler = require("perigord/compiler");
  return new PartialEvaluatingCompiler(() => {
    const { createOffloader }: typeof offload = require("perigord/ptx-offload");
    return createOffloader();
  });
});
