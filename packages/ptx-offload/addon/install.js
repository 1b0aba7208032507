// The addon is optional, so this script succeeds whatever happens.
try {
  if (process.platform === "linux") require("./build").buildAddon();
} catch (error) {
  console.warn(error.message);
  console.warn("perigord: the GPU addon was not built, so loops will run on the CPU.");
}
