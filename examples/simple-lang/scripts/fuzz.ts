/**
 * `npm run fuzz -- --count=N --seed=S` compares all modes on the programs of N seeds from S on.
 * At the end it shows what the engine did in each mode: as a table, or with `--json` as JSON.
 */
import { readArguments, wholeNumber } from "perigord/bench";
import { ModeComparison, shrink } from "perigord/testing";
import { randomProgram } from "../test/support/random-program";
import { run } from "../test/support/run";

const PROGRESS_INTERVAL = 500;

function check(seed: number, comparison: ModeComparison): boolean {
  const text = randomProgram(seed);
  const difference = comparison.findDifference(text, seed);
  if (difference === undefined) return true;
  const { rival, description } = difference;
  console.log(`Seed ${seed} fails in the mode ${rival}, with --seed=${seed}:\n${description}\n`);
  console.log(
    shrink(text, (shorter) => comparison.findDifference(shorter, seed, [rival])?.rival === rival),
  );
  return false;
}

function main(): number {
  const { values } = readArguments({
    options: {
      count: { type: "string", default: "1000" },
      seed: { type: "string", default: "1" },
      json: { type: "boolean" },
    },
  });
  const count = wholeNumber("count", values.count);
  const firstSeed = wholeNumber("seed", values.seed);
  const comparison = new ModeComparison((text, options) =>
    run("random.sl", text, { ...options, verify: true }),
  );
  for (let done = 0; done < count; done++) {
    if (done > 0 && done % PROGRESS_INTERVAL === 0) console.error(`${done} programs agree so far`);
    if (!check(firstSeed + done, comparison)) return 1;
  }
  console.error(`${count} programs agree in all modes.`);
  if (values.json) console.log(JSON.stringify(comparison.activity));
  else console.table(comparison.activity);
  return 0;
}

process.exitCode = main();
