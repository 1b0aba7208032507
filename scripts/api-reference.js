/**
 * Writes docs/api.md from the built declarations and from docs/api-examples.ts. With `--check` it
 * only fails if that page is out of date. The examples are cut at lines of this form:
 *
 *     // ## A title: Name, OtherName
 *
 * Each public name must be in one such list, and be used by the example below it.
 */
const { readFileSync, writeFileSync } = require("node:fs");
const { join } = require("node:path");
const prettier = require("prettier");
const ts = require("typescript");

const ROOT = join(__dirname, "..");
const EXAMPLES = join(ROOT, "docs/api-examples.ts");
const PAGE = join(ROOT, "docs/api.md");
const ENTRIES = ["", "/nodes", "/testing", "/tools", "/dsl-processor", "/esbuild", "/vite"].map(
  (path) => `perigord${path}`,
);

/** Names and members that are public only so that the other packages can reach them. */
const INTERNAL = /^\/\*\*[\s*]*For (the engine|the compiler|the baseline tier|generated code)\b/;

const INTRODUCTION = `# API

Every public name, with its signature and an example. \`perigord/runtime\` and \`perigord/dsl\` each hold a
part of \`perigord\`. \`npm run docs\` writes this page from the source and from
[api-examples.ts](api-examples.ts), which declares the values that the examples take for granted.`;

function loadProgram() {
  const { config } = ts.readConfigFile(join(ROOT, "tsconfig.base.json"), ts.sys.readFile);
  const { options } = ts.convertCompilerOptionsFromJson(config.compilerOptions, ROOT);
  const declarations = (entry) => {
    const target = require("../package.json").exports[entry.replace("perigord", ".")];
    return join(ROOT, target.types ?? target.replace(/\.js$/, ".d.ts"));
  };
  const files = new Map(ENTRIES.map((entry) => [entry, declarations(entry)]));
  const program = ts.createProgram([EXAMPLES, ...files.values()], {
    ...options,
    paths: {},
    types: ["node"],
    composite: false,
    declaration: false,
    noEmit: true,
    noUnusedLocals: false,
  });
  return { program, files };
}

/** By name: the entry that exports it, and its declarations. */
function publicNames({ program, files }) {
  const checker = program.getTypeChecker();
  const names = new Map();
  for (const [entry, file] of files) {
    const module = checker.getSymbolAtLocation(program.getSourceFile(file));
    for (const symbol of checker.getExportsOfModule(module)) {
      const isAlias = symbol.flags & ts.SymbolFlags.Alias;
      const { declarations } = isAlias ? checker.getAliasedSymbol(symbol) : symbol;
      if (declarations.some((each) => INTERNAL.test(each.jsDoc?.at(-1).getText() ?? ""))) continue;
      // Two entries may use one name. The examples then write the later as `nodes.Scope`.
      const prefix = names.has(symbol.name) ? `${entry.split("/")[1]}.` : "";
      names.set(prefix + symbol.name, { entry, declarations });
    }
  }
  return names;
}

function signatureOf(declaration) {
  const node = ts.isVariableDeclaration(declaration) ? declaration.parent.parent : declaration;
  const { text } = node.getSourceFile();
  const startOf = (each) => each.jsDoc?.at(-1).getStart() ?? each.getStart();
  const isHidden = (member) =>
    ts.getCombinedModifierFlags(member) & ts.ModifierFlags.Private ||
    INTERNAL.test(text.slice(startOf(member), member.end));
  let signature = "";
  let copied = startOf(node);
  for (const member of (node.members ?? []).filter(isHidden)) {
    signature += text.slice(copied, member.pos);
    copied = member.end;
  }
  return (signature + text.slice(copied, node.end))
    .replace(/^(export )?(declare )?(?=\w)/m, "")
    .replace(/import\("[^"]*"\)\./g, "");
}

function readExamples() {
  const [, ...parts] = readFileSync(EXAMPLES, "utf8").split(
    /^\/\/ ## (.*?): ((?:.*,\n\/\/ )*.*)\n/m,
  );
  const examples = [];
  for (let index = 0; index < parts.length; index += 3) {
    const [title, list, code] = parts.slice(index, index + 3);
    examples.push({ title, names: list.match(/[\w.]+/g), code: code.trim() });
  }
  return examples;
}

function findProblems(program, names, examples) {
  const listed = examples.flatMap((example) => example.names);
  const errors = ts.getPreEmitDiagnostics(program, program.getSourceFile(EXAMPLES));
  return [
    ...errors.map(({ file, start, messageText }) => {
      const line = file?.getLineAndCharacterOfPosition(start).line + 1;
      return `line ${line}: ${ts.flattenDiagnosticMessageText(messageText, " ")}`;
    }),
    ...[...names.keys()]
      .filter((name) => !listed.includes(name))
      .map((name) => `${name} has no example`),
    ...listed.filter((name) => !names.has(name)).map((name) => `${name} is not public`),
    ...examples.flatMap(({ title, names, code }) =>
      names
        .filter((name) => !new RegExp(`\\b${name}\\b`).test(code))
        .map((name) => `"${title}" does not use ${name}`),
    ),
  ];
}

function render(names, examples) {
  const fence = (code) => `\`\`\`ts\n${code}\n\`\`\``;
  const anchorOf = (title) =>
    title
      .toLowerCase()
      .replace(/[^\w ]/g, "")
      .replaceAll(" ", "-");
  const quoted = (list) => list.map((name) => `\`${name.replace(/.*\./, "")}\``).join(", ");
  const rows = examples.map(
    ({ title, names }) => `- [${title}](#${anchorOf(title)}): ${quoted(names)}`,
  );
  const sections = examples.map((example) => {
    const found = example.names.map((name) => names.get(name));
    const entries = [...new Set(found.map(({ entry }) => `\`${entry}\``))].join(" and ");
    const signatures = found.flatMap(({ declarations }) => declarations.map(signatureOf));
    return [
      `## ${example.title}`,
      fence(example.code),
      `From ${entries}:`,
      fence(signatures.join("\n\n")),
    ];
  });
  return [INTRODUCTION, rows.join("\n"), ...sections.flat()].join("\n\n");
}

async function main() {
  const loaded = loadProgram();
  const names = publicNames(loaded);
  const examples = readExamples();
  const problems = findProblems(loaded.program, names, examples);
  if (problems.length > 0) return ["In docs/api-examples.ts:", ...problems].join("\n  ");
  const style = { ...(await prettier.resolveConfig(PAGE)), filepath: PAGE };
  const page = await prettier.format(render(names, examples), style);
  if (!process.argv.includes("--check")) return writeFileSync(PAGE, page);
  if (readFileSync(PAGE, "utf8") !== page) return "docs/api.md is out of date. Run `npm run docs`.";
}

main().then((failure) => {
  if (failure === undefined) return;
  console.error(failure);
  process.exitCode = 1;
});
