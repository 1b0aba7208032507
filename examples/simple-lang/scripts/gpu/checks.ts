/** `node checks.js WHERE COUNT [FIRST_SEED]` compares offloaded programs with the interpreter. */
import type { OffloadMode } from "perigord";
import { compareWithInterpreter } from "../../test/support/offload/array-program";
import { CASES } from "../../test/support/offload/cases";
import { randomArrayProgram } from "../../test/support/offload/random-array-program";

const offload = process.argv[2] as OffloadMode;
const [count, firstSeed = 1] = process.argv.slice(3).map(Number);
let failures = 0;
let offloaded = 0;

function check(title: string, action: () => void): void {
  try {
    action();
  } catch (error) {
    failures++;
    console.error(`${title}: ${(error as Error).message}`);
  }
}

for (const { title, text, trace, prints } of CASES) {
  check(title, () => {
    const result = compareWithInterpreter(text, { offload });
    if (!prints.test(result.output)) throw new Error(`its output lacks ${prints}`);
    if (offload === "gpu" && !trace.test(result.trace))
      throw new Error(`expected ${trace} in:\n${result.trace}`);
  });
}
for (let seed = firstSeed; seed < firstSeed + count; seed++) {
  check(`seed ${seed}`, () => {
    const { trace } = compareWithInterpreter(randomArrayProgram(seed), { offload });
    if (trace.includes(`ran on ${offload}`)) offloaded++;
  });
}
console.log(
  `${CASES.length} cases and ${count} random programs (${offloaded} ran on ${offload}): ${failures} failed`,
);
process.exitCode = failures > 0 || offloaded < count / 4 ? 1 : 0;
