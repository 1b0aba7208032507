// Builds the CUDA driver addon. It is optional, so this script succeeds whatever happens.
const { spawnSync } = require("node:child_process");

if (process.platform === "linux") {
  // npm puts its own node-gyp on the PATH of scripts.
  const { status, error, stderr } = spawnSync("node-gyp", ["rebuild", "--loglevel=error"], {
    cwd: __dirname,
    encoding: "utf8",
  });
  if (status !== 0) {
    console.warn(error?.message ?? stderr);
    console.warn("perigord: the GPU addon was not built, so loops will run on the CPU.");
  }
}
