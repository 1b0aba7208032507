import path from "node:path";
import {
  isReadonlyField,
  isReadonlyStatic,
  isValueType,
  lookupFunction,
  parseIr,
  printIr,
  verifyIr,
} from "perigord/ir";
import { ROOT } from "../generator/support/native";
import { irOf, lower, lowerProject, Project } from "./harness";
import { evaluated } from "./tiers";

const IMPORTS = `import { type DirectCallNode, ExplodeLoop, type Frame, Inline, NeverInline, Node, ValueType,
  transferToInterpreter } from "perigord/runtime"; import { cached } from "perigord/dsl";`;

function load(source: string) {
  const lowered = lower({ main: IMPORTS + source });
  lowered.register();
  return { ...lowered, main: lowered.load("main") };
}

/** The instructions, without their lines. */
function listing(fn: unknown) {
  return printIr(irOf(fn)).replace(/ @\d+/g, "").split("\n").slice(1);
}

describe("instructions", () => {
  const { prototype } = load(`
    const STEP = 2;
    type int = number & { brand: true };
    export class A extends Node {
      declare readonly list: number[];
      get size() { return 1; }
      tests(a: boolean, b: boolean) { const same = a; if (!same || b) return 1; return STEP * 3; }
      reads(loose: any) { return [this.list[0], this.size, loose.x]; }
      types(a: int, text: string, big: bigint, loose: any) { return [a - a, text + a, -big, loose + 1]; }
      caches(a: number, b = cached(new Map()), c = 5) { return c; }
      captures(a: number, b: number) { const f = () => a + b; b = 2; return f; }
      @ExplodeLoop exploded(n: number) { while (n > 0 && n < 9) if (n-- === 4) break; }
      plain(n: number) { while (n > 0) n--; for (const x of this.list) n += x; }
    }`).main.A;

  test("branch on conditions, and use variables and constants in place", () => {
    expect(listing(prototype.tests)).toEqual([
      "branch r1 L1 L2",
      "L1: branch r2 L2 L3",
      "L2: return 1",
      "L3: return 6",
    ]);
  });

  test("tell data from what may run a getter", () => {
    const opcodes = irOf(prototype.reads).code.map(({ opcode }) => opcode);
    expect(opcodes).toEqual(["get", "get", "getter", "getter", "array", "return"]);
  });

  test("carry the types of operators on primitives", () => {
    const types = irOf(prototype.types).code.map(({ type }) => type);
    expect(types.slice(0, 4)).toEqual(["number", "string", "bigint", undefined]);
  });

  test("leave out the defaults of cached parameters", () => {
    expect(listing(prototype.caches)).toEqual([
      "r4 = === r3 undefined :boolean",
      "branch r4 L2 L3",
      "L2: r3 = move 5",
      "L3: return r3",
    ]);
  });

  test("make a cell only for a variable that changes after its capture", () => {
    expect(listing(prototype.captures).slice(0, 3)).toEqual([
      'r3 = object "value" r2',
      "r4 = closure <object> r1 r3",
      'set r3 "value" 2',
    ]);
  });

  test("mark the loops that unroll, and their conditions", () => {
    const marks = (fn: unknown) =>
      irOf(fn).code.flatMap((it) => (/loop|branch/.test(it.opcode) ? [it.unroll] : []));
    expect(marks(prototype.exploded)).toEqual([true, true, true, false]);
    expect(marks(prototype.plain)).toEqual([false, false, true, true]);
  });
});

describe("what stays a call", () => {
  const CASES = [
    ["return HIDDEN;", "HIDDEN is not exported: export it"],
    ["return new Hidden();", "Hidden is not exported"],
    ["return counter;", "counter is a mutable binding"],
    ["counter++;", "assigns to the module variable counter"],
    ["return helper;", "helper is not exported"],
    ["return boundary();", "boundary is not exported, and has no IR (it is marked @NeverInline)"],
    ["return first(3);", "second is not exported, and has no IR (HIDDEN is not exported"],
    ["return this.#secret;", "#secret is #private"],
    ["return function* () {};", "generator"],
    ["return async () => {};", "async"],
    ["return arguments;", "`arguments`"],
    ["return String.raw`a`;", "tagged template"],
    ["class Local {}", "declares a class"],
    ["return { get x() { return 1; } };", "getter or a setter"],
    ["return { __proto__: null };", "sets its prototype"],
    ["return function helper() { return helper; };", "uses its own name"],
    ['return Inlined["A"];', "const enum Inlined"],
    [`return ${"this.m1() + ".repeat(600)} 1;`, "nests more than 500 deep"],
    ["using resource = null;", "`using`"],
  ];
  const { main, notes } = load(`
    const HIDDEN = {}; export const enum Inlined { A }
    export let counter = 0;
    class Hidden extends Node { execute() {} }
    function helper() {}
    /** @NeverInline */ function boundary() {}
    function first(n: number): unknown { return n > 0 ? second(n) : 0; }
    function second(n: number): unknown { return n > 1 ? first(n - 1) : HIDDEN; }
    function twice(_: object, __: string, property: PropertyDescriptor) { property.value = () => 2; }
    export class A extends Node {
      #secret = 1;
      @twice decorated() { return 1; } @NeverInline each(node: DirectCallNode<number>) { node.call([]); }
      ${CASES.map(([body], index) => `m${index}() { ${body} }`).join("\n")}
    }`);

  test.each(CASES.map(([, reason], index) => [reason, index] as const))("%s", (reason, index) => {
    const opaque = { reason: expect.stringContaining(reason), deliberate: false };
    expect(lookupFunction(main.A.prototype[`m${index}`])).toEqual(opaque);
    expect(notes.find(({ name }) => name === `A.m${index}`)?.reason).toContain(reason);
  });

  test("a note points at what is in the way", () => {
    const file = expect.stringMatching(/main\.ts$/);
    expect(notes.find(({ name }) => name === "A.m0")).toMatchObject({ file, line: 14, column: 21 });
  });

  test("a note names the mark that lets a guest be suspended", () => {
    expect(notes.find(({ name }) => name === "A.each")?.reason).toContain("mark it @Suspendable");
  });

  test("so do the methods of an unexported node, and a method with a foreign decorator", () => {
    expect(notes.map(({ name, reason }) => `${name}: ${reason}`)).toEqual(
      expect.arrayContaining([
        "Hidden.execute: Hidden is not exported: export it",
        "A.decorated: @twice may replace it",
      ]),
    );
    expect(lookupFunction(main.A.prototype.decorated)).toBeUndefined();
  });
});

describe("the library", () => {
  const { main, notes } = load(`
    @NeverInline export class Boundary {
      static readonly FIXED = {};
      static loose = {};
      readonly a = 1; readonly b = 1; readonly c = 1;
      declare readonly declared: number;
      constructor(readonly parameter = 0, public open = 0) {}
      call() {}
      @Inline inlined() {}
    }
    export class Reopened extends Boundary { override b = 2; }
    class Unexported extends Boundary { override c = 2; }
    export const unexported = new Unexported();
    @ValueType export class Box { constructor(readonly value: number) {} }
    export class Failure extends Error {}
    export interface Visitor { visit(): void }
    export class Visiting { visit() {} unused() {} }
    export class Parser { parse() { return slowPath(); } }
    export function slowPath() {}
    export function stored() {}
    export const TABLE = [stored];
    /** @NeverInline */ export const marked = () => {};
    export class A extends Node {
      execute(boundary: Boundary, visitor: Visitor) {
        boundary.inlined(); visitor.visit(); marked();
        if (boundary.b) { transferToInterpreter(); slowPath(); }
        return [new Box(1), new Reopened(), new Failure()];
      }
    }`);
  const { Boundary, Reopened, Box } = main;

  test("knows what is deliberately a call", () => {
    for (const fn of [Boundary, Boundary.prototype.call, main.marked, Reopened]) {
      expect(lookupFunction(fn)).toMatchObject({ deliberate: true });
    }
    expect(lookupFunction(main.Failure)).toMatchObject({ deliberate: false });
    expect(irOf(Boundary.prototype.inlined).alwaysInline).toBe(true);
    expect(notes).toEqual([]);
  });

  test("has only what node code can reach", () => {
    const { visit, unused } = main.Visiting.prototype;
    expect([visit, main.stored].map((fn) => irOf(fn).name)).toEqual(["Visiting.visit", "stored"]);
    for (const fn of [unused, main.Parser.prototype.parse, main.slowPath, Math.max, 5, undefined]) {
      expect(lookupFunction(fn)).toBeUndefined();
    }
  });

  test("goes by the nearest declaration of a field", () => {
    const readonly = (prototype: object) =>
      ["a", "b", "c", "declared", "parameter", "open", "FIXED", "other"].filter((name) =>
        isReadonlyField(prototype, name),
      );
    expect(readonly(Boundary.prototype)).toEqual(["a", "b", "c", "declared", "parameter"]);
    expect(readonly(Reopened.prototype)).toEqual(["a", "c", "declared", "parameter"]);
    expect(isReadonlyField(Object.getPrototypeOf(main.unexported), "c")).toBe(false);
    expect(["FIXED", "loose", "a"].filter((name) => isReadonlyStatic(Reopened, name))).toEqual([
      "FIXED",
    ]);
  });

  test("knows value types", () => {
    expect([Box, Boundary].map(({ prototype }) => isValueType(prototype))).toEqual([true, false]);
  });
});

test("imports each value by a way that works, under names that do not clash", () => {
  const sources = {
    "a/one": `const Map = { n: 1 }; export { Map as renamed }; export default class { f() { return 2; } }
      export function read() { return Map.n; } export { addExact as add } from "perigord/runtime";`,
    "b/two": `export function read() { return new Map([[0, 3]]).get(0); } export const registerIr = [4];`,
    main: `${IMPORTS} import One, { read, add } from "./a/one"; import * as two from "./b/two";
      export class A extends Node {
        execute() { return [read(), new One().f(), two.read(), two.registerIr[0], add.name]; }
      }`,
  };
  const lowered = lower(sources);
  expect(lowered.typeErrors()).toEqual([]);
  expect(lowered.notes).toEqual([]);
  lowered.register();
  expect(evaluated(lowered.load("main").A.prototype.execute)()).toEqual([1, 2, 3, 4, "addExact"]);
  expect(lower(Object.fromEntries(Object.entries(sources).reverse())).text).toBe(lowered.text);
});

test("imports no script on the chance that node code calls it", () => {
  const visitor = (name: string) => `export class ${name} { visit() {} }`;
  const { text } = lower({
    main: `${IMPORTS} import "./setup";
      export class A extends Node { execute(visitor: { visit(): void }) { visitor.visit(); } }`,
    setup: `${visitor("Loaded")} console.log();`,
    plain: visitor("Plain"),
    script: `${visitor("Script")} export function passed() {} setTimeout(passed);`,
    indirect: `import "./script"; ${visitor("Indirect")}`,
  });
  expect(text.match(/(?<=from "\.\.\/)\w+/g)!.sort()).toEqual(["main", "plain", "setup"]);
});

test("imports nothing that a language does not load, whatever its name", () => {
  const { text } = lower({
    main: `${IMPORTS} export class A extends Node { execute() {} }`,
    language: `import { Language } from "perigord"; import { builtin } from "./library";
      export abstract class L extends Language { builtins = [builtin]; }`,
    library: "export function builtin() {}",
    tool: "export function builtin() {}",
  });
  expect(text.match(/(?<=from "\.\.\/)\w+/g)!.sort()).toEqual(["library", "main"]);
});

test("lowers the deepest syntax that it accepts", () => {
  const arms = Array.from({ length: 490 }, (_, i) => `if (n === ${i}) return ${i}; else`).join(" ");
  const { prototype } = load(`export class A extends Node {
    sum(n: number) { return ${"n + ".repeat(490)} 1; }
    choose(n: number) { ${arms} return -1; }
  }`).main.A;
  expect([evaluated(prototype.sum)(2), evaluated(prototype.choose)(489)]).toEqual([981, 489]);
});

describe("frames", () => {
  const captures = (body: string) =>
    lower({
      main: `${IMPORTS}
        let last: unknown;
        const keep = <T>(value: T) => (last = value);
        export class A extends Node {
          declare list: A[]; declare any: any;
          execute(frame: Frame): unknown { ${body}; return 0; }
        }`,
    }).text.includes("capturesFrames: true");

  test.each([
    "frame.set(0, this.list[0].execute(frame))",
    "const same = frame ?? frame; if (same) same.get(0)",
    "this.list.map((child) => child.execute(frame))",
    "[0].flatMap(() => [frame.get(0)])",
    "for (const each of this.getContext().stack.frames()) last = each.root",
  ])("are not captured by %s", (body) => expect(captures(body)).toBe(false));

  test.each([
    "this.any = frame",
    "this.any[0] = last ? frame : 0",
    "const same = frame; last = same",
    "last = { frame }",
    "last = [frame as unknown]",
    "new WeakRef(frame)",
    "new Array<Frame>().push(frame)",
    "new Map<number, Frame>().set(0, frame)",
    "keep(frame)",
    "last = this.getContext().stack.frames()",
    "const all = this.getContext().stack.frames(); last = all[1]",
    "class Wider extends A { override execute(anything: unknown) { last = anything; } }",
    "this.any.f(frame)",
    "last = () => frame.get(0)",
    "this.list.map(() => frame)",
    "this.list.map(() => () => frame.get(0))",
    "Promise.resolve().then(() => frame.get(0))",
  ])("are captured by %s", (body) => expect(captures(body)).toBe(true));
});

test("all of the runtime's node-facing code lowers", () => {
  const project = new Project({
    tsConfigFilePath: path.join(ROOT, "packages/runtime/tsconfig.json"),
  });
  const { notes, text } = lowerProject(project, {
    outputFile: path.join(ROOT, "packages/runtime/src/generated/ir.gen.ts"),
    specifierFor: (file) => file,
    runtimeSpecifier: "perigord/runtime/internal",
    isFramework: true,
  });
  expect(notes).toEqual([]);
  expect(text).toContain("capturesFrames: false");
  const functions = [...text.matchAll(/`(\s*function "[^`]*)`/g)].map(([, code]) =>
    parseIr(code.replace(/\\(.)/g, "$1"), ""),
  );
  expect(functions.map(({ name }) => name)).toEqual(
    expect.arrayContaining(["new Frame", "LoopNode.execute", "addExact", "ValueProfile.profile"]),
  );
  expect(functions.flatMap(verifyIr)).toEqual([]);
});

test.each([
  "const read = () => late; const seen = read(); const late = 1; return seen;",
  "const seen = read(); let late = 1; function read() { return late; } return seen;",
  "const late: number = [1].map(() => late)[0]; return late;",
])("a function stays a call if a closure can use a variable too early: %s", (body) => {
  const lowered = lower({ main: `export function early() { ${body} }` }, { isLibrary: true });
  lowered.register();
  expect(() => irOf(lowered.load("main").early)).toThrow("may use late before its declaration");
});
