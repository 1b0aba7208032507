import { MODES } from "perigord";
import { code, declaration, type Fragment } from "./src/fragment";
import { Fuzzer } from "./src/fuzzer";
import { Project } from "./src/project";
import { shrink } from "./src/shrink";

const project = new Project();
afterAll(() => project.remove());

test("all modes agree on random interpreters, which each mode compiles", () => {
  const fuzzer = new Fuzzer(project);
  expect(fuzzer.check([1, 2, 3, 4, 5, 6])).toEqual([]);
  const idle = MODES.filter((mode) => fuzzer.activity[mode].compilations === 0);
  expect(idle).toEqual(["no-compile", "baseline"]);
  expect(fuzzer.activity.baseline.printings).toBeGreaterThan(0);
  expect(fuzzer.activity.default.exits).toBeGreaterThan(0);
  expect(fuzzer.activity["deopt-stress"].forcedExits).toBeGreaterThan(0);
});

test("a node that behaves differently once compiled is found", () => {
  const text = `
    import { inInterpreter } from "perigord";
    export class Telltale extends Expression {
      execute(): Value { return inInterpreter(); }
    }
    export class Interpreter extends World {
      readonly rounds = 1100;
      parse() { return this.define(5, [new Telltale()]); }
    }`;
  const [{ difference }] = project.judge([{ text, seed: 1, rivals: ["default"] }]);
  expect(difference?.description).toMatch(/expected "boolean true", got "boolean false"/);
});

test("shrinking keeps what the failure needs, with its declarations and the loop that it uses", () => {
  const statement = (fragment: Fragment): Fragment => ({ ...fragment, sort: "statement" });
  const locals = ["a", "b"].map((name) => declaration(name, code`let ${name};`));
  const loop = statement(code`for (i1 of a) { ${statement(code`bug(i1);`)} }`);
  const module = code`${locals}${statement(code`b++;`)}${statement(code`try { ${loop} } finally {}`)}`;
  const shrunk = shrink(module, (texts) => texts.map((text) => text.includes("bug")));
  expect(shrunk).toBe("let a;\nfor (i1 of a) { bug(i1); }");
});
