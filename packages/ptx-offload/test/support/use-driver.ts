import "perigord";
import { PartialEvaluatingCompiler } from "perigord/compiler";
import { createOffloader, type Driver } from "perigord/ptx-offload";
import { createOffloadPass, type Offloader } from "perigord/ptx-offload/loops";
import "perigord/runtime/generated/ir.gen";
import { installCompiler } from "perigord/runtime/internal";

/** Workers never end, so all tests of a file share them. */
const forThreads = createOffloader();
let forGpu: Offloader;

const offloader: Offloader = {
  get holdsArrays() {
    return forGpu.holdsArrays;
  },
  requireGpu: () => forGpu.requireGpu(),
  prepare: (loop) => (loop.mode === "threads" ? forThreads : forGpu).prepare(loop),
};

installCompiler(
  () =>
    new PartialEvaluatingCompiler({ offload: createOffloadPass(() => offloader), verify: true }),
);

/** Makes this driver the GPU of the programs that run from now on. */
export function useDriver<D extends Driver>(driver: D): D {
  forGpu = createOffloader(() => driver);
  return driver;
}
