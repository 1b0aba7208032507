/** Runs the launch that the stand-in driver has written to a file, and writes the memory back. */
import { readFileSync, writeFileSync } from "node:fs";
import { InterpretingDriver } from "./interpreting-driver";

const path = process.argv[2];
const file = readFileSync(path);
let offset = file.indexOf(0);
const lines = file.toString("latin1", 0, offset++).split("\n");
const [sizes, words, allocations] = lines.splice(0, 3).map((line) => line.trim().split(" "));

const driver = new InterpretingDriver();
for (const [id, length] of allocations.map((entry) => entry.split(":").map(Number))) {
  driver.allocations.set(
    BigInt(id) << 32n,
    new DataView(file.buffer, file.byteOffset + offset, length),
  );
  offset += length;
}
const [grid, block] = [sizes.slice(0, 3).map(Number), sizes.slice(3).map(Number)];
driver.launch(
  driver.loadModule(lines.join("\n")),
  "iterate",
  grid,
  block,
  BigInt64Array.from(words, BigInt),
);
writeFileSync(path, file);
