/** Languages as applications bundle them: away from their sources, minified, or edited by hand. */
import { spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { join } from "node:path";
import { build, type BuildOptions } from "esbuild";
import { useFolder } from "./support/folder";

const ROOT = join(__dirname, "..");
const folder = useFolder();

type Edit = [file: string, from: string, to: string];

/** Bundles a script with an example's sources, and runs it where those cannot be found. */
async function run(script: string, options: BuildOptions, edit?: Edit, flags: string[] = []) {
  const outfile = join(folder(), options.format === "esm" ? "bundle.mjs" : "bundle.js");
  const setup = (bundler) =>
    bundler.onLoad({ filter: /\.ts$/ }, ({ path }) => {
      if (edit === undefined || !path.endsWith(edit[0])) return undefined;
      const text = fs.readFileSync(path, "utf8");
      if (!text.includes(edit[1])) throw new Error(`${path} has no ${edit[1]}`);
      return { contents: text.replace(edit[1], edit[2]), loader: "ts" };
    });
  await build({
    // Not the root, whose tsconfig would lead to the packages' sources.
    stdin: { contents: script, resolveDir: join(ROOT, "examples/lua") },
    bundle: true,
    platform: "node",
    target: "es2022",
    outfile,
    plugins: [{ name: "edit", setup }],
    logLevel: "silent",
    ...options,
  });
  const settings = { cwd: folder(), encoding: "utf8" } as const;
  const { stdout, stderr } = spawnSync(process.execPath, [...flags, outfile], settings);
  return stdout || (/^\w*Error: .*/m.exec(stderr)?.[0] ?? stderr);
}

/** Asks for the IR of every function, and prints those that have lost it. */
const survey = (example: string) => `
  import "../${example}/src/index.ts";
  import { lookupFunction } from "perigord/ir";
  import { registeredIr } from "perigord/runtime/internal";
  const { bindings, classes, functions, copies } = registeredIr().at(-1).load();
  const membersOf = (owner) => [owner, owner.prototype]
    .flatMap((each) => Object.values(Object.getOwnPropertyDescriptors(each)))
    .flatMap(({ value, get, set }) => [value, get, set]);
  const all = [
    ...functions.map(({ binding }) => bindings[binding]()),
    ...classes.flatMap(({ binding }) => membersOf(bindings[binding]())),
  ];
  const lost = all.filter((each) => /text differs/.test(lookupFunction(each)?.reason));
  console.log(Object.keys(copies.functions).length > 50, lost.map((each) => each.name).join());`;

const program = (text: string, options = "{}") => `
  import { createContext } from "perigord";
  import { SimpleLanguage } from "../simple-lang/src/index.ts";
  console.log(createContext(SimpleLanguage, ${options}).eval(${JSON.stringify(text)}));`;

const SUM = program(
  "function main() { s = 0; i = 0; while (i < 9000) { s = s + i; i = i + 1; } return s; }",
);

describe.each<BuildOptions>([{}, { minify: true, format: "esm" }])("with %j", (options) => {
  test.each(["simple-lang", "lua"])("%s keeps all of its IR", async (example) => {
    expect(await run(survey(example), options)).toBe("true \n");
  });

  test.each<Edit>([
    ["operators/add.ts", "addExact(left, right)", "addExact(left, 1)"],
    ["operators/comparison.ts", "left < right", "left <= right"],
  ])("an edit of %s is refused", async (...edit) => {
    expect(await run(SUM, options, edit)).toMatch(/The generated code is stale: .* has changed/);
  });

  test("a comment is no edit", async () => {
    const edit: Edit = [
      "operators/add.ts",
      "return addExact(",
      "// Why?\nreturn /* ' */ addExact(",
    ];
    expect(await run(SUM, options, edit)).toBe("40495500\n");
  });
});

test("an edit that a minifier might have made is run by every tier", async () => {
  const edit: Edit = ["operators/add.ts", "addExact(left, right)", "addExact(right, right)"];
  const text =
    "function f(i) { return 0 + i; } function main() { i = 1; while (i < 9000) { s = f(i); i = i - -1; } return f(4); }";
  expect(await run(program(text), { minify: true }, edit)).toBe("8\n");
});

test("an ES module offloads a loop", async () => {
  const text = `function main() {
    a = floatArray(99999); i = 0; while (i < 99999) { a[i] = i * 2; i = i + 1; } return a[99998];
  }`;
  const listener = "(event) => /ran on threads/.test(event.message) && console.log('offloaded')";
  const options = `{ offload: "threads", listener: ${listener} }`;
  expect(await run(program(text, options), { format: "esm" })).toMatch(/offloaded\n199996\n$/);
});

test("a bundle needs no permission but to read itself", async () => {
  const isStable = process.allowedNodeEnvironmentFlags.has("--permission");
  const flags = [isStable ? "--permission" : "--experimental-permission"];
  flags.push(`--allow-fs-read=${join(folder(), "bundle.js")}`);
  expect(await run(SUM, {}, undefined, flags)).toBe("40495500\n");
});

test("a bundle leaves the environment alone where Deno guards it", async () => {
  const js = `globalThis.Deno = { permissions: { querySync: () => ({ state: "prompt" }) } };
    process.env = new Proxy({}, { get(_, name) { throw new Error("Requires env access to " + name); } });`;
  const quiet = "console.log = (value) => process.getBuiltinModule('fs').writeSync(1, `${value}`);";
  expect(await run(SUM, { banner: { js: js + quiet } })).toBe("40495500");
});
