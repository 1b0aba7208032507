#!/usr/bin/env node
/**
 * Builds everything. The generator is itself one of the packages, so the order is: compile the
 * packages, lower the runtime to IR, bundle, then generate and compile the projects that
 * have nodes of their own: the testing kit and the examples.
 * A step is skipped if nothing that it reads or writes has changed since it last succeeded.
 */
const { spawnSync } = require("node:child_process");
const { createHash } = require("node:crypto");
const fs = require("node:fs");
const path = require("node:path");
const { BUNDLES, bundleLanguage, bundlePackages } = require("./bundle");

const ROOT = path.resolve(__dirname, "..");
const STAMPS = path.join(ROOT, "build", "stamps");
const TSC = require.resolve("typescript/bin/tsc");
const COMMAND = "dist/cli/main.js";

function node(...args) {
  const { status } = spawnSync(process.execPath, args, { cwd: ROOT, stdio: "inherit" });
  if (status !== 0) process.exit(status ?? 1);
}

/** Changes whenever a file under one of these paths is added, removed or written. */
function fingerprint(paths) {
  const hash = createHash("sha256");
  const visit = (file) => {
    const stats = fs.statSync(file, { throwIfNoEntry: false });
    if (stats?.isDirectory()) {
      for (const name of fs.readdirSync(file).sort()) visit(path.join(file, name));
    } else {
      hash.update(`${file} ${stats?.size} ${stats?.mtimeMs}\n`);
    }
  };
  for (const each of paths) visit(path.join(ROOT, each));
  return hash.digest("hex");
}

async function step(name, inputs, outputs, run) {
  const stamp = path.join(STAMPS, name);
  // Taken before the step, so that an edit made while it runs is not missed.
  const read = fingerprint(inputs);
  if (fs.existsSync(stamp) && fs.readFileSync(stamp, "utf8") === read + fingerprint(outputs))
    return;
  await run();
  fs.mkdirSync(STAMPS, { recursive: true });
  fs.writeFileSync(stamp, read + fingerprint(outputs));
}

/** The sources of a project, without what is generated from them. */
function sourcesOf(project) {
  const names = fs.readdirSync(path.join(ROOT, project, "src"));
  const sources = names.filter((name) => name !== "generated").map((name) => `src/${name}`);
  return ["tsconfig.json", ...sources].map((name) => `${project}/${name}`);
}

function projectsIn(folder) {
  return fs
    .readdirSync(path.join(ROOT, folder))
    .map((name) => `${folder}/${name}`)
    .filter((project) => fs.existsSync(path.join(ROOT, project, "tsconfig.json")));
}

const TESTING = "packages/testing";
const packages = projectsIn("packages").filter((project) => project !== TESTING);
const compiled = packages.map((project) => `dist/${path.basename(project)}`);
const settings = ["tsconfig.base.json", "package-lock.json", "scripts/bundle.js"];
const runtimeIr = "packages/runtime/src/generated";

function buildPackages() {
  const inputs = [...settings, ...packages.flatMap(sourcesOf)];
  return step("packages", inputs, [runtimeIr, BUNDLES, ...compiled], async () => {
    node(TSC, "--build", ...packages);
    fs.chmodSync(path.join(ROOT, COMMAND), 0o755);
    await bundlePackages({ withIr: false });
    node("dist/dsl-processor/lower-runtime.js", "packages/runtime");
    node(TSC, "--build", "packages/runtime/tsconfig.ir.json");
    await bundlePackages({ withIr: true });
  });
}

function buildNodes(project, outDir, uses, { compiles = project, bundle } = {}) {
  const inputs = [...settings, ...uses, ...sourcesOf(project)];
  return step(path.basename(project), inputs, [`${project}/src/generated`, outDir], async () => {
    node(COMMAND, "generate", "--project", project);
    node(TSC, "--build", compiles);
    await bundle?.(project);
  });
}

function buildFuzzer(project) {
  const inputs = [
    ...settings,
    ...compiled,
    "dist/testing",
    ...sourcesOf(project),
    `${project}/kit`,
  ];
  return step("fuzzer", inputs, [`${project}/dist`], () => node(TSC, "--project", project));
}

/** Given names of examples, it leaves out the other examples and the fuzzer. */
async function build(names) {
  await buildPackages();
  await buildNodes(TESTING, "dist/testing", compiled);
  const examples =
    names.length > 0 ? names.map((name) => `examples/${name}`) : projectsIn("examples");
  for (const example of examples) {
    const scripts = `${example}/scripts`;
    const uses = [...compiled, "dist/testing", scripts, `${example}/test/support`];
    await buildNodes(example, `${example}/dist`, uses, {
      compiles: scripts,
      bundle: bundleLanguage,
    });
  }
  if (names.length === 0) await buildFuzzer("test/fuzz/interpreters");
}

build(process.argv.slice(2));
