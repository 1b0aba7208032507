import fs from "node:fs";
import path from "node:path";
import { ts } from "ts-morph";
import { irOf, lower } from "./harness";
import { type Case, evaluated, observe, observeCompiled } from "./tiers";

const FOLDER = path.join(__dirname, "corpus");
const SOURCES = Object.fromEntries(
  fs
    .readdirSync(FOLDER)
    .map((name) => [path.basename(name, ".ts"), fs.readFileSync(path.join(FOLDER, name), "utf8")]),
);

function casesOf(lowered: ReturnType<typeof lower>, file: string) {
  const names = [...SOURCES[file].matchAll(/^export function (\w+)/gm)].map((match) => match[1]);
  return names.map((name): [string, Case] => [name, lowered.load(file)[name]]);
}

function expectSameThroughIr(run: Case) {
  irOf(run);
  expect(observe(evaluated(run))).toEqual(observe(run));
}

const corpus = lower(SOURCES, { isLibrary: true });
const typeErrors = corpus.typeErrors();
corpus.register();

test("the corpus and its generated file pass strict tsc", () => {
  expect(typeErrors).toEqual([]);
});

describe.each(Object.keys(SOURCES).filter((file) => file !== "support"))("%s", (file) => {
  describe.each(casesOf(corpus, file))("%s", (_, run) => {
    test("through the IR", () => expectSameThroughIr(run));

    test.each(["compile-immediately", "deopt-stress"] as const)("%s", (mode) => {
      const { rounds, compilation } = observeCompiled(run, mode);
      for (const round of rounds) expect(round).toEqual(observe(run));
      expect(compilation).toBeGreaterThan(0);
    });
  });
});

test.each([
  ["JavaScript's own", ts.ScriptTarget.ES2022],
  ["TypeScript's defined", ts.ScriptTarget.ES2020],
])("constructors with %s fields", (_, target) => {
  const { classes, support } = SOURCES;
  const lowered = lower(
    { classes, support },
    { isLibrary: true, useDefineForClassFields: true, target },
  );
  lowered.register();
  for (const [, run] of casesOf(lowered, "classes")) expectSameThroughIr(run);
});
