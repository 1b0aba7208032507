/** `node checks.js WHERE COUNT [FIRST_SEED]` compares offloaded programs with the interpreter. */
import { createRequire } from "node:module";
import { join } from "node:path";
import type { OffloadMode } from "perigord";
import { HOME } from "../../test/support/executable";
import type * as programs from "../../test/support/offload/array-program";
import type * as cases from "../../test/support/offload/cases";
import type * as random from "../../test/support/offload/random-array-program";
import { LUA_HOME } from "./programs";

const offload = process.argv[2] as OffloadMode;
const [count, firstSeed = 1] = process.argv.slice(3).map(Number);

/** Both examples keep their programs in modules of the same names. */
function checkLanguage(name: string, home: string): void {
  const load = createRequire(join(home, "dist/test/support/offload/"));
  const { compareWithInterpreter }: typeof programs = load("./array-program.js");
  const { CASES }: typeof cases = load("./cases.js");
  const { randomArrayProgram }: typeof random = load("./random-array-program.js");
  let failures = 0;
  let offloaded = 0;

  /** Gives the trace, if the program agrees with the interpreter. */
  function check(title: string, text: string, prints = /./, trace = /^/): string | undefined {
    try {
      const result = compareWithInterpreter(text, { offload });
      if (!prints.test(result.output)) throw new Error(`its output lacks ${prints}`);
      if (offload === "gpu" && !trace.test(result.trace))
        throw new Error(`expected ${trace} in:\n${result.trace}`);
      return result.trace;
    } catch (error) {
      failures++;
      console.error(`${name}, ${title}: ${(error as Error).message}\n${text}`);
    }
  }

  for (const { title, text, trace, prints } of CASES) check(title, text, prints, trace);
  for (let seed = firstSeed; seed < firstSeed + count; seed++) {
    if (check(`seed ${seed}`, randomArrayProgram(seed))?.includes(`ran on ${offload}`)) offloaded++;
  }
  console.log(
    `${name}: ${CASES.length} cases and ${count} random programs (${offloaded} ran on ${offload}): ${failures} failed`,
  );
  if (failures > 0 || offloaded < count / 4) process.exitCode = 1;
}

checkLanguage("SimpleLanguage", HOME);
checkLanguage("Lua", LUA_HOME);
