#!/usr/bin/env node
/**
 * Builds everything. The generator is itself one of the packages, so the order is: compile the
 * packages, lower the runtime and the standard parts to IR, bundle, then generate and compile the
 * projects that have nodes of their own: the testing kit and the examples.
 * Each step names only what it reads, so an edit to the compiler, say, generates nothing again.
 */
const { spawn } = require("node:child_process");
const { once } = require("node:events");
const fs = require("node:fs");
const path = require("node:path");
const { BUNDLES, bundleForGenerator, bundleLanguage, bundlePackages } = require("./bundle");
const { filesIn, removeOrphans, ROOT, step } = require("./steps");

const TSC = require.resolve("typescript/bin/tsc");
const COMMAND = "dist/cli/main.js";
const TESTING = "packages/testing";
const NODES = "packages/nodes";
const FUZZER = "test/fuzz/interpreters";
const RUNTIME_IR = "packages/runtime/src/generated";
const SETTINGS = ["tsconfig.base.json", "package.json", "package-lock.json", "scripts/bundle.js"];

/** What the generator runs, and the declarations that it reads. */
const GENERATOR = ["runtime", "dsl", "ir", "dsl-processor", "cli"].map((name) => `dist/${name}`);

/** A command has failed, and has said why. */
class Failure extends Error {}

async function node(...args) {
  const child = spawn(process.execPath, args, { cwd: ROOT, stdio: "inherit" });
  const [status] = await once(child, "exit");
  if (status !== 0) throw new Failure();
}

function projectsIn(folder) {
  return fs
    .readdirSync(path.join(ROOT, folder))
    .map((name) => `${folder}/${name}`)
    .filter((project) => fs.existsSync(path.join(ROOT, project, "tsconfig.json")));
}

/** The files under these paths, without those that are generated from them. */
function handWritten(...paths) {
  return filesIn(...paths).filter((file) => !file.includes("/generated/"));
}

function sourcesOf(project) {
  return handWritten(`${project}/tsconfig.json`, `${project}/src`);
}

function declarationsIn(...paths) {
  return handWritten(...paths).filter((file) => file.endsWith(".d.ts"));
}

async function buildPackages() {
  const packages = projectsIn("packages").filter((project) => ![NODES, TESTING].includes(project));
  const sources = [...SETTINGS, ...packages.flatMap(sourcesOf)];
  const compiled = packages.map((project) => `dist/${path.basename(project)}`);
  await step("packages", sources, compiled, async () => {
    await node(TSC, "--build", ...packages);
    fs.chmodSync(path.join(ROOT, COMMAND), 0o755);
  });
  const lowered = [...SETTINGS, ...sourcesOf("packages/runtime"), ...handWritten(...GENERATOR)];
  await step("runtime-ir", lowered, [RUNTIME_IR, "dist/runtime/generated"], async () => {
    await bundleForGenerator();
    await node("dist/dsl-processor/lower-framework.js", "packages/runtime");
    await node(TSC, "--build", "packages/runtime/tsconfig.ir.json");
  });
  const read = [...SETTINGS, ...sourcesOf(NODES), ...handWritten(...GENERATOR)];
  await step("nodes", read, [`${NODES}/src/generated`, "dist/nodes"], async () => {
    await node("dist/dsl-processor/lower-framework.js", NODES);
    await node(TSC, "--build", NODES);
  });
  await step("bundles", [...sources, RUNTIME_IR, `${NODES}/src`], [BUNDLES], bundlePackages);
}

function generate(project) {
  const inputs = [...SETTINGS, ...GENERATOR, "dist/perigord", "dist/nodes", ...sourcesOf(project)];
  return step(`${path.basename(project)}-nodes`, inputs, [`${project}/src/generated`], () =>
    node(COMMAND, "generate", "--project", project),
  );
}

async function buildTestingKit() {
  await generate(TESTING);
  const sources = [`${TESTING}/tsconfig.json`, `${TESTING}/src`];
  const inputs = [...SETTINGS, ...sources, ...declarationsIn(...GENERATOR, "dist/perigord")];
  await step("testing", inputs, ["dist/testing"], () => node(TSC, "--build", TESTING));
}

/** An example's scripts are compiled with it, and use the testing kit. */
async function buildExample(example, testingKit) {
  await generate(example);
  await testingKit;
  const sources = ["tsconfig.json", "src", "scripts", "server", "test/support"];
  const inputs = [
    ...SETTINGS,
    ...sources.map((name) => `${example}/${name}`),
    ...declarationsIn("dist"),
  ];
  await step(path.basename(example), inputs, [`${example}/dist`], async () => {
    await node(TSC, "--project", `${example}/scripts`);
    removeOrphans(`${example}/dist/src`, `${example}/src`);
    await bundleLanguage(example);
    // The example's entry point, which embedders import.
    fs.writeFileSync(
      path.join(ROOT, example, "dist/index.js"),
      'module.exports = require("./src/index.js");\n',
    );
  });
}

async function buildFuzzer(testingKit) {
  await testingKit;
  const inputs = [...SETTINGS, ...sourcesOf(FUZZER), `${FUZZER}/kit`, ...declarationsIn("dist")];
  await step("fuzzer", inputs, [`${FUZZER}/dist`], () => node(TSC, "--project", FUZZER));
}

/** Given names of examples, it leaves out the other examples and the fuzzer. */
async function build(names) {
  await buildPackages();
  const examples =
    names.length > 0 ? names.map((name) => `examples/${name}`) : projectsIn("examples");
  const testingKit = buildTestingKit();
  await Promise.all([
    testingKit,
    ...examples.map((example) => buildExample(example, testingKit)),
    names.length === 0 && buildFuzzer(testingKit),
  ]);
}

build(process.argv.slice(2)).catch((error) => {
  if (!(error instanceof Failure)) console.error(error);
  process.exitCode = 1;
});
