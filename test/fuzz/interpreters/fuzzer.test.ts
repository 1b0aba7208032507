import { MODES } from "perigord";
import { print } from "./src/fragment";
import { Fuzzer } from "./src/fuzzer";
import { randomInterpreter } from "./src/grammar/interpreter";
import { Project } from "./src/project";
import { shrink } from "./src/shrink";

const project = new Project();
afterAll(() => project.remove());

test("all modes agree on random interpreters, which each mode compiles", () => {
  const fuzzer = new Fuzzer(project);
  expect(fuzzer.check([1, 2, 3, 4, 5, 6, 7, 8])).toEqual([]);
  const idle = MODES.filter((mode) => fuzzer.activity[mode].compilations === 0);
  expect(idle).toEqual(["no-compile"]);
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

test("shrinking keeps what the failure needs, and the declarations that it uses", () => {
  const { module } = randomInterpreter(1);
  const fails = (text: string) => text.includes("world.log(");
  const shrunk = shrink(module, (texts) => texts.map(fails));
  expect(fails(print(module).text)).toBe(true);
  expect(shrunk.match(/(const|let|world\.log)\b[^;]*;/g)).toEqual([
    "const world = worldOf(this);",
    "world.log(1);",
  ]);
});
