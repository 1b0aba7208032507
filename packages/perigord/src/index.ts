/** The package's entry point: all that a language author uses, with the compiler plugged in. */
import type * as offload from "perigord/ptx-offload";
import type * as loops from "perigord/ptx-offload/loops";
import { installHostHeap } from "perigord/runtime/internal";
import { NodeHeap } from "./node-heap";
import { installTiers } from "./tiers";

export * from "perigord/dsl";
export * from "perigord/runtime";

installHostHeap(new NodeHeap());

/* eslint-disable @typescript-eslint/no-require-imports -- Programs that never get hot load none of this. */
installTiers(() => {
  const { createOffloadPass }: typeof loops = require("perigord/ptx-offload/loops");
  return createOffloadPass(() => {
    const { createOffloader }: typeof offload = require("perigord/ptx-offload");
    return createOffloader();
  });
});
