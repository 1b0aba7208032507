/**
 * `npm run fuzz:lua -- --count=N --seed=S` compares all modes, and lua5.1 if it is installed, on the
 * programs of N seeds from S on. It stops at the first difference, and prints a small program for it.
 */
import { positiveNumber, readOptions } from "perigord/bench";
import { newComparison } from "../test/support/random/differential";
import { randomProgram } from "../test/support/random/program";
import { shrinkAfterPrelude } from "../test/support/random/shrink";

const PROGRESS_INTERVAL = 100;

function main(): number {
  const options = readOptions({
    count: { type: "string", default: "1000" },
    seed: { type: "string", default: "1" },
  });
  const [count, firstSeed] = [
    positiveNumber("count", options.count),
    positiveNumber("seed", options.seed),
  ];
  const comparison = newComparison();
  for (let done = 0; done < count; done++) {
    if (done > 0 && done % PROGRESS_INTERVAL === 0) console.error(`${done} programs agree so far`);
    const seed = firstSeed + done;
    const difference = comparison.findDifference(randomProgram(seed), seed);
    if (difference === undefined) continue;
    const { rival, description } = difference;
    console.error(
      `The program of seed ${seed} differs in ${rival}, with --seed=${seed}: ${description}`,
    );
    const fails = (program: string): boolean =>
      comparison.findDifference(program, seed, [rival])?.rival === rival;
    console.log(shrinkAfterPrelude(randomProgram(seed), fails));
    return 1;
  }
  console.error(`${count} programs agree in no-compile, ${comparison.rivals.join(", ")}.`);
  console.table(comparison.activity);
  return 0;
}

process.exitCode = main();
