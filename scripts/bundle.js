/**
 * Bundles what a running language loads: each package becomes one file in dist/bundles.
 *
 * Finding and loading a module costs more than running it, and tsc's re-exports are getters, which
 * an interpreter would call on every use. A bundle holds all entry points of its package and
 * refers to the other bundles, so no class exists twice. Its exports are plain properties.
 */
const path = require("node:path");
const esbuild = require("esbuild");
const manifest = require("../package.json");

const ROOT = path.resolve(__dirname, "..");
const BUNDLES = "dist/bundles";
const RUNTIME_IR = "runtime/src/generated/ir.gen.ts";

/** The entry points in each bundle, under packages/. */
const CONTENTS = {
  perigord: ["perigord/src/index.ts"],
  browser: ["perigord/src/browser.ts"],
  runtime: ["runtime/src/index.ts", "runtime/src/internal.ts", RUNTIME_IR],
  dsl: ["dsl/src/index.ts", "dsl/src/support.ts"],
  nodes: ["nodes/src/index.ts"],
  ir: ["ir/src/index.ts"],
  baseline: ["baseline/src/index.ts"],
  compiler: ["compiler/src/index.ts"],
  "offload-loops": ["ptx-offload/src/loops/index.ts"],
  "ptx-offload": ["ptx-offload/src/index.ts"],
  tools: ["tools/src/index.ts"],
  "guest-thread": ["tools/src/launcher/guest-thread.ts"],
  "input-service": ["tools/src/io/input-service.ts"],
  repl: ["tools/src/repl/repl.ts"],
  terminal: ["tools/src/repl/terminal.ts"],
  profiler: ["tools/src/profiler/profiler.ts"],
  "sampler-thread": ["tools/src/profiler/sampler-thread.ts"],
  coverage: ["tools/src/coverage/coverage.ts"],
  explorer: ["tools/src/explorer/index.ts"],
  "debug-adapter": ["tools/src/debugger/adapter.ts"],
  "debug-relay": ["tools/src/debugger/relay.ts"],
};

const COMMON = {
  absWorkingDir: ROOT,
  bundle: true,
  platform: "node",
  target: "node20",
  external: ["perigord/package.json", "@vscode/debugadapter"],
};

/** A relative path resolves much faster than a package's exports. */
const siblingBundles = {
  name: "sibling-bundles",
  setup(build) {
    build.onResolve({ filter: /^perigord\/[a-z-]+($|\/)/ }, (request) => {
      const bundle = manifest.exports[request.path.replace("perigord", ".")].default;
      return { path: `./${path.basename(bundle)}`, external: true };
    });
  },
};

/** An application may bundle these again as an ES module, where there is no `require` for Node's own. */
const builtinsWithoutRequire = {
  name: "builtins-without-require",
  setup(build) {
    const namespace = "builtin";
    build.onResolve({ filter: /^node:/ }, (request) => ({ path: request.path, namespace }));
    build.onLoad({ filter: /^/, namespace }, (module) => ({
      contents: `module.exports = process.getBuiltinModule("${module.path}");`,
    }));
  },
};

/**
 * esbuild calls a class `_Node` or `Node2` where it sees fit. Its `keepNames` would rename every
 * class and closure at run time, which leaves them as slow dictionaries in V8.
 */
function restoreNames(exported) {
  for (const [name, value] of Object.entries(exported)) {
    const isRenamed = value?.name !== name && value?.name?.replace(/^_|\d+$/g, "") === name;
    if (isRenamed) Object.defineProperty(value, "name", { value: name });
  }
}

async function exportedNames(entry) {
  const { metafile } = await esbuild.build({
    ...COMMON,
    entryPoints: [`packages/${entry}`],
    external: [...COMMON.external, "*.gen"],
    format: "esm",
    metafile: true,
    write: false,
  });
  return Object.values(metafile.outputs)[0].exports;
}

async function bundlePackage(name, entries) {
  const lines = ['"use strict";', 'Object.defineProperty(exports, "__esModule", { value: true });'];
  for (const [index, entry] of entries.entries()) {
    const names = await exportedNames(entry);
    lines.push(`import ${names.length > 0 ? `* as entry${index} from ` : ""}"./${entry}";`);
    // Node recognizes this form, so ES modules can import by name.
    lines.push(...names.map((each) => `exports.${each} = entry${index}.${each};`));
  }
  lines.push(`(${restoreNames})(exports);`);
  await esbuild.build({
    ...COMMON,
    stdin: { contents: lines.join("\n"), resolveDir: path.join(ROOT, "packages") },
    outfile: `${BUNDLES}/${name}.js`,
    plugins: [siblingBundles, ...(name.startsWith("ptx-offload") ? [builtinsWithoutRequire] : [])],
  });
}

/** The script and the style sheet that `--explore` writes into its page. */
async function bundleExplorerPage() {
  const page = "packages/tools/src/explorer/page";
  await esbuild.build({
    absWorkingDir: ROOT,
    bundle: true,
    entryPoints: [`${page}/main.ts`, `${page}/style/index.css`],
    entryNames: "explorer-page",
    outdir: BUNDLES,
  });
}

/** The generator runs on these bundles, so they are first made without the IR that it writes. */
async function bundleForGenerator() {
  const entriesOf = (name) => CONTENTS[name].filter((entry) => entry !== RUNTIME_IR);
  await Promise.all(["runtime", "dsl", "ir"].map((name) => bundlePackage(name, entriesOf(name))));
}

async function bundlePackages() {
  const bundles = Object.entries(CONTENTS).map(([name, entries]) => bundlePackage(name, entries));
  await Promise.all([...bundles, bundleExplorerPage()]);
}

/** The same as the command that docs/launcher.md gives to language authors. */
async function bundleLanguage(project) {
  await esbuild.build({
    ...COMMON,
    entryPoints: [`${project}/src/index.ts`],
    outfile: `${project}/dist/bundle.js`,
    packages: "external",
  });
}

module.exports = { BUNDLES, bundleForGenerator, bundleLanguage, bundlePackages };
