import { spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const COMMAND = join(__dirname, "../dist/cli/main.js");
const home = fs.mkdtempSync(join(tmpdir(), "perigord init "));
afterAll(() => fs.rmSync(home, { recursive: true }));

const init = (args: string[], env = process.env) =>
  spawnSync(process.execPath, [COMMAND, "init", ...args], { cwd: home, env, encoding: "utf8" });

test("the project is named after its folder, and holds the copy that it depends on", () => {
  expect(init(["new/Ma Première $Langue"]).status).toBe(0);
  const project = join(home, "new/Ma Première $Langue");
  const { name, dependencies } = JSON.parse(fs.readFileSync(join(project, "package.json"), "utf8"));
  expect(name).toBe("ma-premiere-langue");
  expect(fs.statSync(join(project, dependencies.perigord.replace("file:", ""))).isFile()).toBe(
    true,
  );
});

test.each([
  ["new/Ma Première $Langue", "ma-premiere-langue", "MaPremiereLangue"],
  ["scope", "scope", "ScopeLanguage"],
])("the language in %s is named after it", (folder, name, className) => {
  if (!fs.existsSync(join(home, folder))) init([folder]);
  const read = (file: string) => fs.readFileSync(join(home, folder, file), "utf8");
  expect(read("src/language.ts")).toContain(`export class ${className} extends`);
  expect(read(`bin/${name}.js`)).toContain(`exportName: "${className}"`);
  expect(read(`main.${name}`)).toContain(`"${className}!"`);
  expect(read("package.json")).toContain(`node bin/${name}.js main.${name}`);
  expect(read("test/embedding.test.ts")).toContain(`const calc = createContext(${className})`);
});

test("a folder that is not empty, or a file, is refused and left alone", () => {
  fs.mkdirSync(join(home, "used"));
  fs.writeFileSync(join(home, "used/.notes"), "mine");
  expect(init(["used"])).toMatchObject({ status: 1, stderr: expect.stringMatching(/not empty/) });
  expect(init(["used/.notes"])).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^perigord init: .*not a directory/),
  });
  expect(fs.readdirSync(join(home, "used"))).toEqual([".notes"]);
  expect(fs.readFileSync(join(home, "used/.notes"), "utf8")).toBe("mine");
});

test("a failure to pack leaves the folder empty, for another try", () => {
  const { status, stderr } = init(["unpacked"], { PATH: home });
  expect([status, stderr]).toEqual([1, expect.stringMatching(/npm could not pack/)]);
  expect(fs.readdirSync(join(home, "unpacked"))).toEqual([]);
});

test.each([[[]], [[""]], [["a", "b"]], [["--force", "a"]]])("%j is a usage error", (args) => {
  expect(init(args).status).toBe(2);
});
