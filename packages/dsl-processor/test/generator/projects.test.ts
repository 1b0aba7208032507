/** The kinds of project and the tools that the generator works with. */
import * as fs from "node:fs";
import * as path from "node:path";
import { nativeRequire, ROOT } from "./support/native";
import { fixtures, TestProject } from "./support/project";

const SMALL = fixtures("small.ts")["src/small.ts"];
const MAIN = `import { createTwice } from "./generated/index.js"; export const result = createTwice().execute(21);`;
const importResult = (file: string) => [
  "--eval",
  `import("./${file}").then((m) => console.log(m.result))`,
];

test("an ES module project, with re-exports, renamed imports and a default export", () => {
  const project = new TestProject(
    {
      "package.json": '{ "type": "module" }',
      "src/dsl.ts": `export { Specialization as Case, cached as once, Node } from "perigord";`,
      "src/values/box.ts": `export default class Box { constructor(readonly content: number) {} }`,
      "src/values/index.ts": `export { default as Crate } from "./box.js"; export type Value = number | object;`,
      "src/open.mts": `
        import { Case, Node, once } from "./dsl.js";
        import { Crate, type Value } from "./values/index.js";
        export default abstract class Open extends Node {
          abstract execute(value: Value): Value;
          @Case open(box: Crate, first = once(new Crate(box.content))) { return first.content + box.content; }
        }`,
      "src/main.ts": `
        import { createOpen } from "./generated/index.js";
        import { Crate } from "./values/index.js";
        const node = createOpen();
        export const result = [1, 2].map((content) => node.execute(new Crate(content))).join();`,
    },
    { module: "nodenext", verbatimModuleSyntax: true },
  ).build();
  expect(project.node(...importResult("dist/main.js")).stdout).toBe("2,3\n");
  project.write({ "src/dsl.ts": "" });
  expect(project.node(...importResult("dist/main.js")).stderr).toContain("src/dsl.ts has changed");
});

test("a node inherits specializations from an installed package", () => {
  const index = ["base", "choosing", "caching", "generated"].map(
    (name) => `export * from "./${name}";`,
  );
  const library = new TestProject(
    {
      ...fixtures("base.ts", "choosing.ts", "caching.ts"),
      "src/index.ts": index.join("\n"),
      "package.json": '{ "name": "kit", "main": "dist/index.js", "types": "dist/index.d.ts" }',
    },
    { declaration: true, experimentalDecorators: true },
  ).build();
  const project = new TestProject({
    "src/nodes.ts": `
      import { Add, Lookup } from "kit";
      import { Specialization } from "perigord";
      export abstract class AddFlags extends Add {
        @Specialization flags(left: boolean, right: boolean) { return left || right; }
      }
      export abstract class LookUpFirst extends Lookup {
        @Specialization({ order: 0, guards: [(key) => key === "first"] }) first(key: string) { return key; }
      }`,
    "src/main.ts": `
      import { Argument, Root } from "kit";
      import { createAddFlags, createLookUpFirst } from "./generated";
      const add = new Root(createAddFlags(new Argument(0), new Argument(1)), { mode: "compile-immediately" });
      const lookUp = createLookUpFirst();
      const sums = [add.run(1, 2), add.run(true, false), add.run(2 ** 52, 2 ** 52)];
      export const result = [...sums, ...["first", "a", "long"].map((key) => lookUp.execute(key))].join();`,
  });
  for (const name of ["dist", "package.json"]) {
    fs.cpSync(library.path(name), project.path(`node_modules/kit/${name}`), { recursive: true });
  }
  const run = () => project.node(...importResult("dist/main.js"));
  project.build();
  expect(run().stdout).toBe("3,true,9007199254740992,first,hit A,miss long\n");

  project.edit("node_modules/kit/dist/generated/library.gen.d.ts", "Letters", "Lettres");
  expect(run().stderr).toContain("library.gen.d.ts has changed");
  project.edit("node_modules/kit/dist/index.d.ts", `export * from "./base";`, "");
  expect(new Set(project.generate().diagnostics.map(({ code }) => code))).toEqual(
    new Set(["PG107"]),
  );
});

describe("with a bundler", () => {
  const bundled = () =>
    new TestProject(
      {
        "src/lib/dsl.ts": `export { cached, Node, Specialization } from "perigord"; export const double = (x: number) => 2 * x;`,
        "src/small.ts": SMALL.replace('"perigord"', '"@lib/dsl"')
          .replace("{ Node", "{ cached, double, Node")
          .replace("value: number)", "value: number, twice = cached(double(value)))")
          .replace("value * 2", "twice"),
        "src/main.ts": MAIN.replace("/index.js", ""),
      },
      { module: "preserve", moduleResolution: "bundler", paths: { "@lib/*": ["./src/lib/*"] } },
    );

  test("esbuild generates before each build, and shows the errors", async () => {
    const project = bundled();
    const esbuild: typeof import("esbuild") = nativeRequire("esbuild");
    const context = await esbuild.context({
      absWorkingDir: project.folder,
      entryPoints: ["src/main.ts"],
      outfile: "bundle.js",
      bundle: true,
      platform: "node",
      target: "es2022",
      logLevel: "silent",
      plugins: [nativeRequire("perigord/esbuild").perigord()],
    });
    try {
      await context.rebuild();
      expect(project.node("--print", "require('./bundle.js').result").stdout).toBe("42\n");
      project.compile();
      project.edit("src/small.ts", "value: number", "value: object");
      await expect(context.rebuild()).rejects.toThrow(/small.ts:7:9: ERROR: .*PG706/);
    } finally {
      await context.dispose();
    }
  });

  test("Vite generates for a build, and its server after an edit", () => {
    const project = bundled();
    project.install("vite", path.dirname(nativeRequire.resolve("vite/package.json")));
    project.write({
      "run.mjs": `
        import * as fs from "node:fs";
        import { perigord } from "perigord/vite";
        import { build, createServer } from "vite";
        const config = () => ({
          plugins: [perigord()],
          logLevel: "error",
          resolve: { alias: { "@lib": "/src/lib" } },
          ssr: { external: ["perigord"] },
          build: { ssr: "src/main.ts" },
          server: { middlewareMode: true, ws: false },
        });
        await build(config());
        console.log((await import("./dist/main.mjs")).result);

        const server = await createServer(config());
        console.log((await server.ssrLoadModule("/src/main.ts")).result);
        const regenerated = new Promise((resolve) => server.watcher.on("change", (file) => file.endsWith("stamp.gen.ts") && resolve()));
        fs.writeFileSync("src/small.ts", fs.readFileSync("src/small.ts", "utf8").replace("double(value)", "double(value + 1)"));
        await regenerated;
        server.moduleGraph.invalidateAll();
        console.log((await server.ssrLoadModule("/src/main.ts")).result);
        await server.close();`,
    });
    const { stdout, stderr } = project.node("run.mjs");
    expect(stdout + stderr).toBe("42\n42\n44\n");
  });
});

test("jest generates before it runs, and without that refuses stale code", () => {
  const config = { transform: { "\\.ts$": nativeRequire.resolve("ts-jest") }, cache: false };
  const project = new TestProject({
    "jest.config.json": JSON.stringify(config),
    "src/small.ts": SMALL,
    "src/small.test.ts": `${MAIN.replace("/index.js", "")} test("twice", () => expect(result).toBe(42));`,
  });
  const jest = (...args: string[]) =>
    project.node(path.join(ROOT, "node_modules/jest/bin/jest.js"), ...args);
  expect(jest("--globalSetup=perigord/jest").stderr).toContain("1 passed");
  project.edit("src/small.ts", "* 2", "+ value");
  expect(jest().stderr).toContain("src/small.ts has changed");
});
