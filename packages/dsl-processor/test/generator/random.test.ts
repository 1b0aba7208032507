/** Random declarations give either diagnostics, or code that passes `tsc` and agrees with a model. */
import * as fs from "node:fs";
import * as path from "node:path";
import fc from "fast-check";
import type { EngineEvent, Mode, Node } from "perigord";
import { Model } from "./support/model";
import { perigord } from "./support/native";
import { fixtures, TestProject } from "./support/project";
import { HELPERS, type RandomNode, randomNodes, sourceOf } from "./support/random-nodes";

const { Assumption, introspect, UnsupportedSpecializationException } = perigord;

const SEED = Number(process.env.SEED ?? 1);
const declared = randomNodes(SEED, Number(process.env.COUNT ?? 70));

let project: TestProject;
let accepted: RandomNode[];

beforeAll(() => {
  const files = Object.fromEntries(declared.map((node) => [`src/${node.name}.ts`, sourceOf(node)]));
  const options = { experimentalDecorators: SEED % 2 === 0 };
  project = new TestProject(
    { ...fixtures("base.ts"), "src/helpers.ts": HELPERS, ...files },
    options,
  );
  const refused = new Set(project.generate().diagnostics.map(({ file }) => file));
  for (const file of refused) fs.rmSync(file);
  const names = [...refused].map((file) => path.basename(file, ".ts"));
  accepted = declared.filter(({ name }) => !names.includes(name));
  project.build();
});

/** What the model's summary should be, and whether the node has yet to notice an invalidation. */
function observe(node: Node, declaration: RandomNode, quiet: InstanceType<typeof Assumption>) {
  let hasInvalid = false;
  const all = introspect(node)!.specializations.filter(({ name }) => name !== "fallback");
  const summary = all.map(({ name, isActive, isExcluded, entries }) => {
    const { assumption } = declaration.specializations.find((each) => each.name === name)!;
    const present = isActive && entries.length === 0 ? [{}] : entries;
    const valid = present.filter(
      ({ stable }) => ((assumption === "node" ? quiet : stable) as typeof quiet)?.isValid() ?? true,
    );
    hasInvalid ||= valid.length < present.length;
    return [name, isExcluded, valid.map(({ key }) => key)];
  });
  return { summary, hasInvalid };
}

test("some declarations are refused, and many are not", () => {
  expect(accepted.length).toBeLessThan(declared.length);
  expect(accepted.length).toBeGreaterThan(declared.length / 4);
});

// Baseline code goes on with a node's earlier cases, so there the order of its states may differ.
test.each<Mode>(["no-compile", "compile-immediately"])("the rest obey the rules: %s", (mode) => {
  const [generated, base, helpers] = ["generated/index", "base", "helpers"].map((name) =>
    project.load(`dist/${name}.js`),
  );
  const value = fc.constantFrom(1, 2, 3, 1.5, 2n, 5n, "a", "b", "c", new base.Celsius(2), true);
  const step = fc.record({
    values: fc.tuple(value, value),
    event: fc.nat(24),
    repeats: fc.integer({ min: 1, max: 3 }),
  });
  const events = new Set<string>();
  const listener = (event: EngineEvent) => events.add(event.kind);

  for (const [index, declaration] of accepted.entries()) {
    const quiet = new Assumption();
    helpers.world.stable = new Assumption();
    const node = generated[`create${declaration.name}`](
      new base.Argument(0),
      new base.Argument(1),
      quiet,
    );
    const root = new base.Root(node, { mode, seed: index, listener });
    let model = new Model(declaration, { ...helpers, quiet });

    for (const { values, event, repeats } of fc.sample(fc.noBias(step), {
      seed: SEED + index,
      numRuns: 60,
    })) {
      if (event === 0 && index % 2 === 0) quiet.invalidate();
      if (event === 1 || event === 2) helpers.world.stable.invalidate();
      if (event >= 2 && event <= 6) helpers.world.stable = new Assumption();
      for (let repeat = 0; repeat < repeats; repeat++) {
        // Meeting an invalid entry is a miss, and the rules leave it open whether the node meets it.
        const mayMiss = observe(node, declaration, quiet).hasInvalid;
        const result = run(root, values);
        const actual = JSON.stringify([result, observe(node, declaration, quiet).summary]);
        const outcomes = (mayMiss ? [false, true] : [false]).map((startsWithMiss) => {
          const next = model.copy();
          return {
            next,
            text: JSON.stringify([next.execute(values, startsWithMiss), next.summary()]),
          };
        });
        const outcome = outcomes.find(({ text }) => text === actual) ?? outcomes[0];
        if (outcome.text !== actual)
          expect(actual + sourceOf(declaration)).toBe(outcome.text + sourceOf(declaration));
        model = outcome.next;
      }
    }
  }
  expect(events.has("compilation")).toBe(mode !== "no-compile");
  expect(events.has("invalidation")).toBe(mode !== "no-compile");
});

test("a node with a fallback settles: its compiled code is no longer discarded", () => {
  const [generated, base] = ["generated/index", "base"].map((name) =>
    project.load(`dist/${name}.js`),
  );
  const values = [1, 2.5, 3n, "a", "b", true];
  const pairs = values.flatMap((x) => values.map((y) => [x, y]));
  for (const { name } of accepted.filter(({ hasFallback }) => hasFallback)) {
    const node = generated[`create${name}`](
      new base.Argument(0),
      new base.Argument(1),
      new Assumption(),
    );
    const events: string[] = [];
    const listener = (event: EngineEvent) => events.push(event.kind);
    const root = new base.Root(node, { strict: true, listener });
    for (let round = 0; round < 60; round++) for (const pair of pairs) root.run(...pair);
    expect([name, ...events.slice(events.indexOf("compilation"))]).toEqual([name, "compilation"]);
  }
});

function run(root: { run(...values: unknown[]): unknown }, values: unknown[]) {
  try {
    return root.run(...values);
  } catch (error) {
    if (error instanceof UnsupportedSpecializationException) return "unsupported";
    throw error;
  }
}
