/**
 * `npm run fuzz:interpreters -- --seed=S --count=N` compares all modes on the interpreters of N
 * seeds from S on. It stops at the first batch that has a failure, and prints the first one shrunk.
 * With `--list` it goes on to the end, and only lists the failures.
 */
import { parseArgs } from "node:util";
import { format } from "prettier";
import { type Failure, Fuzzer } from "./fuzzer";
import { Project } from "./project";

const BATCH_SIZE = 100;

function wholeNumber(name: string, text: string): number {
  if (/^\d+$/.test(text)) return Number(text);
  throw new RangeError(`--${name} takes a whole number, not "${text}".`);
}

async function printShrunk(fuzzer: Fuzzer, failure: Failure): Promise<void> {
  console.error(`Shrinking the interpreter of seed ${failure.seed}.`);
  const { source, description } = fuzzer.shrink(failure);
  console.log(`\nSeed ${failure.seed}, shrunk, in the mode ${failure.rival}: ${description}\n`);
  console.log(await format(source, { parser: "typescript", printWidth: 100 }));
}

async function main(): Promise<void> {
  const { values } = parseArgs({
    options: {
      count: { type: "string", default: "1000" },
      seed: { type: "string", default: "1" },
      list: { type: "boolean", default: false },
    },
  });
  const count = wholeNumber("count", values.count);
  const firstSeed = wholeNumber("seed", values.seed);
  const project = new Project();
  const fuzzer = new Fuzzer(project);
  const failures: Failure[] = [];
  try {
    for (let done = 0; done < count && (values.list || failures.length === 0);) {
      const length = Math.min(BATCH_SIZE, count - done);
      const seeds = Array.from({ length }, () => firstSeed + done++);
      for (const failure of fuzzer.check(seeds)) {
        failures.push(failure);
        console.log(
          `Seed ${failure.seed} fails in the mode ${failure.rival}: ${failure.description}`,
        );
      }
      console.error(`${done - failures.length} of ${done} interpreters agree in all modes.`);
    }
    console.table(fuzzer.activity);
    if (failures.length > 0 && !values.list) await printShrunk(fuzzer, failures[0]);
  } finally {
    project.remove();
  }
  process.exitCode = failures.length === 0 ? 0 : 1;
}

void main();
