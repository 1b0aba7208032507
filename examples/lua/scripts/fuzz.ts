/**
 * `npm run fuzz:lua -- --count=N --seed=S` compares all modes, and lua5.1 if it is installed, on the
 * programs of N seeds from S on. It stops at the first difference, and prints a small program for it.
 * With `--brief` a program has one section, and the compiled modes take turns.
 */
import { MODES } from "perigord";
import { positiveNumber, readOptions } from "perigord/bench";
import { newComparison } from "../test/support/random/differential";
import { randomProgram } from "../test/support/random/program";
import { shrinkAfterPrelude } from "../test/support/random/shrink";

const PROGRESS_INTERVAL = 100;
const COMPILED_MODES = MODES.filter((mode) => mode !== "no-compile");

function main(): number {
  const options = readOptions({
    count: { type: "string", default: "1000" },
    seed: { type: "string", default: "1" },
    brief: { type: "boolean", default: false },
  });
  const [count, firstSeed] = [
    positiveNumber("count", options.count),
    positiveNumber("seed", options.seed),
  ];
  const comparison = newComparison();
  for (let done = 0; done < count; done++) {
    if (done > 0 && done % PROGRESS_INTERVAL === 0) console.error(`${done} programs agree so far`);
    const seed = firstSeed + done;
    const text = randomProgram(seed, options.brief);
    const resting: string[] = COMPILED_MODES.toSpliced(seed % COMPILED_MODES.length, 1);
    const rivals = comparison.rivals.filter((rival) => !options.brief || !resting.includes(rival));
    const difference = comparison.findDifference(text, seed, rivals);
    if (difference === undefined) continue;
    const { rival, description } = difference;
    console.error(
      `The program of seed ${seed} differs in ${rival}, with --seed=${seed}: ${description}`,
    );
    const fails = (program: string): boolean =>
      comparison.findDifference(program, seed, [rival])?.rival === rival;
    console.log(shrinkAfterPrelude(text, fails));
    return 1;
  }
  console.error(`${count} programs agree in no-compile, ${comparison.rivals.join(", ")}.`);
  console.table(comparison.activity);
  return 0;
}

process.exitCode = main();
