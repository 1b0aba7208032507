/** Runs a step of the build only if what it reads or writes has changed since it last succeeded. */
const { createHash } = require("node:crypto");
const fs = require("node:fs");
const path = require("node:path");

const ROOT = path.resolve(__dirname, "..");
const STAMPS = path.join(ROOT, "build", "stamps");

/** The files at or under these paths, which start from the repository's root. */
function filesIn(...paths) {
  return paths.flatMap((each) => {
    const stats = fs.statSync(path.join(ROOT, each), { throwIfNoEntry: false });
    if (!stats?.isDirectory()) return stats ? [each] : [];
    const names = fs.readdirSync(path.join(ROOT, each)).sort();
    return filesIn(...names.map((name) => `${each}/${name}`));
  });
}

/** By content, so that a step which writes the same files again does not rerun those after it. */
function fingerprint(paths) {
  const hash = createHash("sha1");
  for (const file of filesIn(...paths).filter((name) => !name.endsWith(".tsbuildinfo"))) {
    hash.update(`\n${file}\n`).update(fs.readFileSync(path.join(ROOT, file)));
  }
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

/** tsc leaves the output of a file that is gone, where `name.js` would hide a new `name/index.js`. */
function removeOrphans(output, source) {
  for (const file of filesIn(output)) {
    const stem = /^(.*)\.(?:js|d\.ts)(?:\.map)?$/.exec(path.relative(output, file))?.[1];
    if (stem !== undefined && !fs.existsSync(path.join(ROOT, source, `${stem}.ts`)))
      fs.rmSync(path.join(ROOT, file));
  }
}

module.exports = { filesIn, removeOrphans, ROOT, step };
