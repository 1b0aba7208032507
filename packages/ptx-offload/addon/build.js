// Compiles the CUDA driver addon. It is one file on Node-API, so it needs no node-gyp, and so
// neither Python nor a download of Node's headers.
const { execFileSync } = require("node:child_process");
const { mkdirSync } = require("node:fs");
const { dirname, join } = require("node:path");

/** Throws, with the compiler's message, if that fails. */
exports.buildAddon = function buildAddon() {
  if (process.platform !== "linux") throw new Error("the addon needs Linux");
  const output = join(__dirname, "build/Release/cuda_driver.node");
  mkdirSync(dirname(output), { recursive: true });
  const folderOf = (name) => dirname(require.resolve(`${name}/package.json`));
  const options = [
    ...["-std=c++17", "-O1", "-shared", "-fPIC", "-fvisibility=hidden"],
    ...["-DNAPI_VERSION=8", "-DNAPI_CPP_EXCEPTIONS"],
    ...["-I", folderOf("node-addon-api"), "-I", join(folderOf("node-api-headers"), "include")],
    ...["-o", output, join(__dirname, "cuda-driver.cc"), "-ldl"],
  ];
  try {
    execFileSync(process.env.CXX ?? "c++", options, { stdio: "pipe" });
  } catch (error) {
    if (error.code !== "ENOENT") throw error;
    throw new Error(`there is no C++ compiler: ${error.path} was not found`, { cause: error });
  }
};
