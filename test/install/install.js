/**
 * Installs the package outside the checkout, from a tarball and from a git URL, and uses it there.
 * It needs the npm registry, so it is not part of `npm test`: run `npm run test:install`.
 */
const assert = require("node:assert/strict");
const { execFile } = require("node:child_process");
const fs = require("node:fs");
const { tmpdir } = require("node:os");
const { join } = require("node:path");
const { after, describe, test } = require("node:test");
const { pathToFileURL } = require("node:url");

const ROOT = join(__dirname, "../..");
const home = fs.mkdtempSync(join(tmpdir(), "périgord à côté "));
after(() => fs.rmSync(home, { recursive: true }));

/** A user's shell: without the checkout's tools, and without what npm and node:test tell scripts. */
const env = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^(npm_(?!config)|NODE_TEST)/.test(name)),
  ),
  PATH: process.env.PATH.replace(/[^:]*node_modules\/\.bin:/g, ""),
  npm_config_prefer_offline: "true",
  npm_config_audit: "false",
};

function run(cwd, command, ...args) {
  return new Promise((resolve, reject) => {
    execFile(command, args, { cwd, env }, (error, stdout) =>
      error ? reject(new Error(`${error.message}\n${stdout}`)) : resolve(stdout),
    );
  });
}

function newFolder(name) {
  const folder = join(home, name);
  fs.mkdirSync(folder);
  return folder;
}

function newApp(name) {
  const app = newFolder(`appli ${name} é`);
  fs.writeFileSync(join(app, "package.json"), "{}");
  return app;
}

async function makeTarball() {
  const folder = newFolder("paquet créé");
  await run(ROOT, "npm", "pack", "--pack-destination", folder);
  return join(folder, fs.readdirSync(folder)[0]);
}

let packed;
const tarball = () => (packed ??= makeTarball());

/** A repository of the working tree, so that changes are tested before they are committed. */
async function makeRepository() {
  const folder = newFolder("dépôt git");
  const listed = await run(ROOT, "git", "ls-files", "-z", "-co", "--exclude-standard");
  for (const file of listed.split("\0").filter((file) => file && fs.existsSync(join(ROOT, file)))) {
    fs.cpSync(join(ROOT, file), join(folder, file));
  }
  // The build then passes over the examples, which are not installed and take half of its time.
  for (const example of fs.readdirSync(join(folder, "examples"))) {
    fs.rmSync(join(folder, "examples", example, "tsconfig.json"));
  }
  const author = ["-c", "user.name=Test", "-c", "user.email=test@example.com"];
  await run(folder, "git", "init");
  await run(folder, "git", "add", ".");
  await run(folder, "git", ...author, "commit", "--no-gpg-sign", "-m", "Test");
  return `git+${pathToFileURL(folder)}`;
}

async function checkEntryPoints(app) {
  const script = `
    const { exports: paths } = require("perigord/package.json");
    for (const path of Object.keys(paths)) require("perigord" + path.slice(1));
    import("perigord").then((imported) => {
      console.log(Object.keys(require("perigord")).filter((name) => !(name in imported)));
    });`;
  assert.equal(await run(app, "node", "-e", script), "[]\n");

  fs.cpSync(join(__dirname, "uses.mts"), join(app, "uses.mts"));
  const tsc = [require.resolve("typescript/bin/tsc"), "--strict", "--module", "node16"];
  const nodeTypes = ["--typeRoots", join(ROOT, "node_modules/@types"), "--types", "node"];
  await run(app, "node", ...tsc, ...nodeTypes, "uses.mts");
  assert.equal(await run(app, "node", "uses.mjs"), "42 true Set(1) { 'function' }\n");
}

async function checkInit(app, project) {
  await run(app, "npx", "--no", "perigord", "init", project);
  assert.ok(fs.existsSync(join(project, ".gitignore")));
  // The project must not need the installation that made it.
  fs.rmSync(app, { recursive: true });
}

async function checkProject(project) {
  await run(project, "npm", "install");
  assert.match(await run(project, "npm", "test"), /pass [1-9]/);
  assert.equal(
    await run(project, "node", "bin/ma-langue-a-moi.js", "main.ma-langue-a-moi"),
    "Hello, MaLangueAMoi!\n9007199254740993\n42\n",
  );
  assert.ok(fs.existsSync(join(project, "node_modules/perigord/docs/tutorial.md")));
}

/** pnpm 10 runs no install script unless it is told to. */
async function checkAddonUnderPnpm() {
  const app = newApp("pnpm");
  const pnpm = ["--yes", "--package=pnpm@10", "--", "pnpm"];
  await run(app, "npx", ...pnpm, "add", "--store-dir", newFolder("store"), await tarball());
  const [, cure] = /^addon +no .*run: npx (.*)/m.exec(await run(app, "npx", "perigord", "doctor"));
  await run(app, "npx", ...cure.split(" "));
  assert.match(await run(app, "npx", "perigord", "doctor"), /^addon +ok/m);
}

describe("installing", { concurrency: true }, () => {
  const skip = process.platform !== "linux";
  test("with pnpm, the command that doctor names builds the addon", { skip }, checkAddonUnderPnpm);

  test("from a tarball", async (t) => {
    const [app, project] = [newApp("tarball"), join(home, "ma langue à moi")];
    // The project's own installation runs the script that builds the addon.
    await run(app, "npm", "install", "--ignore-scripts", await tarball());
    await t.test("require, import and types work", () => checkEntryPoints(app));
    await t.test("init writes a project", () => checkInit(app, project));
    await t.test("the project installs, tests and runs", () => checkProject(project));
  });

  test("from git", async (t) => {
    const app = newApp("git");
    await run(app, "npm", "install", await makeRepository());
    await t.test("require, import and types work", () => checkEntryPoints(app));
    await t.test("init writes a project", () => checkInit(app, join(home, "autre langue")));
  });
});
