/** Turns the table in layers.js into settings of ESLint's `no-restricted-imports`, a folder at a time. */
const fs = require("node:fs");
const { join, posix } = require("node:path");
const LAYERS = require("../layers");

const ROOT = join(__dirname, "..");

function subfoldersOf(folder) {
  return fs
    .readdirSync(join(ROOT, folder), { withFileTypes: true })
    .filter((entry) => entry.isDirectory() && entry.name !== "generated")
    .map(({ name }) => `${folder}/${name}`);
}

function foldersFrom(folder) {
  return [folder, ...subfoldersOf(folder).flatMap(foldersFrom)];
}

/** A regular expression for the relative path between two folders. */
function way(from, to) {
  const path = posix.relative(from, to);
  return (path.startsWith("..") ? path : `./${path}`).replaceAll(".", "\\.");
}

/** A regular expression for the specifiers by which files in `from` reach into the folder `to`. */
function wayInto(from, to) {
  return `^${way(from, to)}(/(?!\\.\\.)|$)`;
}

function isInside(folder, outer) {
  return `${folder}/`.startsWith(`${outer}/`);
}

function onlyEntries(imports) {
  return {
    regex: `^(?!(${imports.join("|")})$)perigord(/|$)`,
    message: `Of Perigord, this code may import ${imports.join(", ") || "nothing"}.`,
  };
}

function restrict(files, patterns) {
  return { files: [files], rules: { "no-restricted-imports": ["error", { patterns }] } };
}

function unlisted(folder) {
  const problem = { selector: "Program", message: `Give ${folder} a place in layers.js.` };
  return { files: [`${folder}/*.ts`], rules: { "no-restricted-syntax": ["error", problem] } };
}

function rulesForFolder(folder, source, { imports, folders = [] }) {
  const layers = folders.map((name) => `${source}/${name}`);
  const holders = layers.filter((layer) => isInside(folder, layer));
  const rank = layers.indexOf(holders.sort().at(-1));
  if (rank < 0 && folder !== source) return unlisted(folder);
  // The way into a folder also leads to its subfolders, which may lie lower.
  const unlessLower = (layer) =>
    layers
      .slice(0, rank + 1)
      .filter((lower) => isInside(lower, layer))
      .map((lower) => `(?!${wayInto(folder, lower)})`);
  const upward = (rank < 0 ? [] : layers.slice(rank + 1)).map((layer) => ({
    regex: `^${unlessLower(layer).join("")}${wayInto(folder, layer)}`,
    allowTypeImports: true,
    message: `${layer} lies above this folder in layers.js.`,
  }));
  const outward = {
    regex: `^${way(folder, posix.dirname(source))}(/|$)`,
    message: "Import another package by its name.",
  };
  return restrict(`${folder}/*.ts`, [onlyEntries(imports), outward, ...upward]);
}

function rulesForPackage(project) {
  const source = `${project}/src`;
  const layers = LAYERS[posix.basename(project)];
  return foldersFrom(source).map((folder) =>
    layers === undefined ? unlisted(folder) : rulesForFolder(folder, source, layers),
  );
}

module.exports = [
  ...subfoldersOf("packages").flatMap(rulesForPackage),
  // The examples show what any author can do.
  restrict("{examples/*,template}/src/**/*.ts", [onlyEntries(["perigord", "perigord/nodes"])]),
];
