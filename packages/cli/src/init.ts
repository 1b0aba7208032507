import { spawnSync } from "node:child_process";
import * as fs from "node:fs";
import * as path from "node:path";
import { parseArgs } from "node:util";
import { type Command, USAGE_STATUS } from "./command";

const USAGE = `Usage: perigord init NAME

Writes a small, complete language project to the folder NAME, which must be new or empty. The
language, its command and its files are named after that folder. The project gets this copy of
Perigord, packed into its "vendor" folder.

  -h, --help  show this text`;

const OPTIONS = { help: { type: "boolean", short: "h" } } as const;
const VENDOR_FOLDER = "vendor";
/** What the template calls its command and files, and its class. */
const TEMPLATE_NAME = "calc";
const TEMPLATE_CLASS = "Calc";

export const initCommand: Command = {
  summary: "start a language project",

  async run(args) {
    const { values, positionals } = parseArgs({ args, options: OPTIONS, allowPositionals: true });
    if (values.help) {
      console.log(USAGE);
      return 0;
    }
    const [folder] = positionals;
    if (positionals.length !== 1 || folder === "") {
      console.error(`perigord init: name one folder.\n\n${USAGE}`);
      return USAGE_STATUS;
    }
    if (fs.existsSync(folder) && fs.readdirSync(folder).length > 0) {
      console.error(`perigord init: ${folder} is not empty. Name a new or an empty folder.`);
      return 1;
    }
    writeProject(path.resolve(folder));
    const shown = /^[\w./-]+$/.test(folder) ? folder : `"${folder}"`;
    console.log(`Wrote a language project. Next:\n\n  cd ${shown}`);
    console.log("  npm install\n  npm test\n  npm start");
    return 0;
  },
};

function writeProject(project: string): void {
  const home = path.dirname(require.resolve("perigord/package.json"));
  const tarball = pack(home, path.join(project, VENDOR_FOLDER));
  copyTemplate(path.join(home, "template"), project);
  // npm leaves a file named .gitignore out of a package.
  fs.renameSync(path.join(project, "gitignore"), path.join(project, ".gitignore"));

  const manifestFile = path.join(project, "package.json");
  const manifest = JSON.parse(fs.readFileSync(manifestFile, "utf8"));
  manifest.dependencies.perigord = `file:${VENDOR_FOLDER}/${tarball}`;
  fs.writeFileSync(manifestFile, `${JSON.stringify(manifest, null, 2)}\n`);
}

function copyTemplate(template: string, project: string): void {
  const files = fs
    .readdirSync(template, { recursive: true, encoding: "utf8" })
    .filter((file) => fs.statSync(path.join(template, file)).isFile());
  const texts = files.map((file) => fs.readFileSync(path.join(template, file), "utf8"));
  const name = packageName(path.basename(project)) ?? TEMPLATE_NAME;
  const type = className(name, texts.join("\n"));
  const renameClass = (text: string): string => text.replace(/\bCalc(?![a-z])/g, type);
  const rename = (text: string): string => renameClass(text).replace(/\bcalc(?![a-z])/g, name);
  for (const [index, file] of files.entries()) {
    const copy = path.join(project, rename(file));
    fs.mkdirSync(path.dirname(copy), { recursive: true });
    const { mode } = fs.statSync(path.join(template, file));
    // In TypeScript `calc` is a variable, and the command's name need not be an identifier.
    fs.writeFileSync(copy, (file.endsWith(".ts") ? renameClass : rename)(texts[index]), { mode });
  }
}

/** The name in PascalCase, with a word added if it is no identifier or the template has a use for it. */
function className(name: string, templateText: string): string {
  const joined = name.replace(/(?:^|-)(.)/g, (_, letter: string) => letter.toUpperCase());
  if (/^\d/.test(joined)) return `Language${joined}`;
  const isTaken = joined in globalThis || new RegExp(`\\b${joined}\\b`).test(templateText);
  return isTaken && joined !== TEMPLATE_CLASS ? `${joined}Language` : joined;
}

/**
 * Returns the name of the tarball. A link to this copy would not do: it may be in npx's cache, and
 * the project must install on other machines too.
 */
function pack(home: string, destination: string): string {
  fs.mkdirSync(destination, { recursive: true });
  // On Windows npm needs a shell, so the path goes where no quoting can harm it.
  const { status, stderr } = spawnSync("npm pack --ignore-scripts --loglevel=error", {
    cwd: home,
    env: { ...process.env, npm_config_pack_destination: destination },
    shell: true,
    encoding: "utf8",
  });
  if (status === 0) return fs.readdirSync(destination)[0];
  fs.rmSync(destination, { recursive: true });
  const message = `npm could not pack this copy of Perigord.\n${stderr}`;
  throw Object.assign(new Error(message), { code: "ERR_NPM_PACK" });
}

/** A folder's name in the letters that npm allows; `undefined` if that leaves no name to use. */
function packageName(folderName: string): string | undefined {
  const plain = folderName.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  const name = plain.match(/[a-z\d]+/g)?.join("-");
  // A package cannot depend on one of its own name.
  return name === "perigord" ? undefined : name;
}
