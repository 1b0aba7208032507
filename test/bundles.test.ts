import { execFileSync } from "node:child_process";
import { join } from "node:path";
import * as sources from "perigord";

/** Runs an ES module against the built package, and returns the JSON that it prints. */
function evaluate(text) {
  const args = ["--input-type=module", "--eval", text];
  const cwd = join(__dirname, "..");
  return JSON.parse(execFileSync(process.execPath, args, { cwd, encoding: "utf8" }));
}

test("the bundle exports what the sources do, by name, as plain data and with the same names", () => {
  const found = evaluate(`
    import * as named from "perigord";
    const fields = Object.getOwnPropertyDescriptors(named.default);
    const keys = Object.keys(named.default).filter((key) => named[key] === fields[key].value);
    console.log(JSON.stringify(Object.fromEntries(keys.map((key) => [key, named[key].name ?? ""]))));
  `);
  const expected = Object.entries(sources).map(([key, value]) => [key, value["name"] ?? ""]);
  expect(found).toEqual(Object.fromEntries(expected));
});

test("entry points share their classes, and the compiler is not loaded with them", () => {
  const found = evaluate(`
    import { createRequire } from "node:module";
    import { Child, Node } from "perigord";
    import * as dsl from "perigord/dsl";
    import * as runtime from "perigord/runtime";
    import * as internal from "perigord/runtime/internal";
    const files = Object.keys(createRequire(import.meta.url).cache);
    console.log(JSON.stringify({
      shared: [Node === runtime.Node, Node === internal.Node, Child === dsl.Child],
      files: files.map((file) => file.split(/[\\\\/]/).at(-1)).sort(),
    }));
  `);
  expect(found).toEqual({
    shared: [true, true, true],
    files: ["dsl.js", "perigord.js", "runtime.js"],
  });
});
