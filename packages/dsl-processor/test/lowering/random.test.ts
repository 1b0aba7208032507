import { irOf, lower } from "./harness";
import { PRELUDE, randomFunction } from "./random-function";
import { evaluated, observe, observeCompiled } from "./tiers";

const FIRST_SEED = Number(process.env.FIRST_SEED ?? 1);
const SEEDS = Array.from(
  { length: Number(process.env.SEED_COUNT ?? 60) },
  (_, i) => FIRST_SEED + i,
);

const sources = new Map(SEEDS.map((seed) => [seed, randomFunction(`f${seed}`, seed)]));
const lowered = lower({ random: [PRELUDE, ...sources.values()].join("\n") }, { isLibrary: true });
lowered.register();

let exits = 0;

test.each(SEEDS)("random function %d does the same in every tier", (seed) => {
  const run = lowered.load("random")[`f${seed}`];
  const expected = observe(run);
  irOf(run);
  expect(observe(evaluated(run))).toEqual(expected);
  for (const mode of ["compile-immediately", "deopt-stress"] as const) {
    const { rounds, compilation, exit } = observeCompiled(run, mode);
    for (const round of rounds) expect(round).toEqual(expected);
    expect(compilation).toBeGreaterThan(0);
    exits += exit;
  }
});

test("their compiled code took exits", () => {
  expect(exits).toBeGreaterThan(SEEDS.length / 2);
});
