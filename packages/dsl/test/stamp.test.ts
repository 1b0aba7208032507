import fc from "fast-check";
import { hashText } from "perigord/dsl/support";
import { VERSION } from "perigord/runtime/internal";
import { version } from "../../../package.json";

const text = fc.string({ unit: fc.constantFrom("a", "b", "é", "\n", "\0"), maxLength: 40 });

test("the version that generated code records is the package's", () => {
  expect(VERSION).toBe(version);
});

test("a hash ignores how a file was saved", () => {
  const isSame = (source: string) =>
    hashText(`\uFEFF${source.replace(/\n/g, "\r\n")}`) === hashText(source);
  fc.assert(fc.property(text, isSame), { seed: 1 });
});

test("a hash changes with any edit", () => {
  const differs = (before: string, a: string, b: string, after: string) =>
    a === b || hashText(before + a + after) !== hashText(before + b + after);
  fc.assert(fc.property(text, text, text, text, differs), { seed: 1, numRuns: 2000 });
});
