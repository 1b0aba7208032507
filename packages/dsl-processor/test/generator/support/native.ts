import * as path from "node:path";
import * as vm from "node:vm";

export const ROOT = path.resolve(__dirname, "../../../../..");

/**
 * Node's own `require`. It loads the TypeScript compiler once for all files that a worker runs, and
 * loads what these tests build as it is loaded for a user.
 */
export const nativeRequire: NodeJS.Require = vm
  .runInThisContext("process")
  .getBuiltinModule("node:module")
  .createRequire(path.join(ROOT, "package.json"));

export const perigord: typeof import("perigord") = nativeRequire("perigord");
export const processor: typeof import("perigord/dsl-processor") =
  nativeRequire("perigord/dsl-processor");
