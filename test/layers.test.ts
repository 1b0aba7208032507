import { spawnSync } from "node:child_process";
import { join } from "node:path";

const CASES = [
  ["packages/runtime/src/nodes", 'import { A } from "../context/context"', /lies above/],
  ["packages/runtime/src/nodes", 'import type { A } from "../context/context"', undefined],
  ["packages/runtime/src/context", 'import { A } from "../nodes/node"', undefined],
  ["packages/runtime/src", 'import type { A } from "perigord/compiler"', /may import nothing/],
  ["packages/compiler/src", 'import { A } from "perigord/runtime"', /may import/],
  ["packages/compiler/src", 'import { A } from "../../ir/src"', /by its name/],
  ["packages/compiler/src/deopt", 'import { A } from "../evaluator/state/state"', undefined],
  ["packages/compiler/src/deopt", 'import { A } from "../evaluator/evaluate-unit"', /lies above/],
  ["packages/compiler/src/evaluator/state", 'import { A } from "../control/merge"', /lies above/],
  [
    "examples/lua/src",
    'import { A } from "perigord/runtime/internal"',
    /may import perigord, perigord\/nodes\./,
  ],
] as const;

// ESLint loads its settings with `import()`, which jest's sandbox lacks.
const LINT = `
  const eslint = new (require("eslint").ESLint)();
  const lint = async ([folder, statement]) => {
    const [{ messages }] = await eslint.lintText(statement + "; export { A };", { filePath: folder + "/new.ts" });
    return messages[0]?.message ?? "";
  };
  Promise.all(JSON.parse(process.argv[1]).map(lint)).then((all) => console.log(JSON.stringify(all)));`;

test("ESLint refuses the imports that run against the layers, and no others", () => {
  const args = ["--eval", LINT, JSON.stringify(CASES)];
  const cwd = join(__dirname, "..");
  const { stdout } = spawnSync(process.execPath, args, { cwd, encoding: "utf8" });
  expect(JSON.parse(stdout)).toEqual(
    CASES.map(([, , message]) => (message ? expect.stringMatching(message) : "")),
  );
});
