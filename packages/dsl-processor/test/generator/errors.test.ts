/** Every build error. Each case is a file of one project, and `‸` marks where its error must be. */
import * as fs from "node:fs";
import * as path from "node:path";
import type { GenerateResult } from "perigord/dsl-processor";
import { processor, ROOT } from "./support/native";
import { fixtures, TestProject } from "./support/project";

const PRELUDE = `import { ArithmeticException, Assumption, cached, cachedIfPresent, Fallback, type Frame,
  GenerateUncached, ImplicitCast, type int, NodeAssumptions, NodeChild, NodeField, ShortCircuit,
  Specialization, TypeCheck, TypeSystem, TypeSystemReference } from "perigord";
import { Expression, Operation } from "./base";
`;

const S = "@Specialization";
const ANY = `${S} any(x: unknown) { return x; }`;
const ANY2 = `${S} any(x: unknown, y: unknown) { return x; }`;
const FALLBACK = "@Fallback other(x: unknown) {}";
const CACHE = "guards: [(x, known) => x === known]";

/** `N` stands for a class name that no other case has. */
const node = (members: string, decorators = `@NodeChild("x")`) =>
  `${decorators} export abstract class N extends Expression { ${members} }`;
const binary = (members: string) => node(members, `@NodeChild("x") @NodeChild("y")`);
const operation = (members: string, decorators = "") =>
  `${decorators} export abstract class N extends Operation { ${members} }`;
const types = (members: string) => `@TypeSystem export class N { ${members} }`;

/** The code, a part of the message or the fix, and the source. */
// prettier-ignore
const CASES: [string, string, string][] = [
  ["PG003", "array literal", `const all = ["a"]; ${node(`${S}({ guards: ‸all }) a(x: int) {}`)}`],
  ["PG003", "object literal", `const options = {}; ${node(`${S}(‸options) a(x: int) {}`)}`],
  ["PG003", 'Did you mean "guards"', node(`${S}({ ‸guard: [] }) a(x: int) {}`)],
  ["PG003", "a number", node(`${S}({ order: ‸Math.random() }) a(x: int) {}`)],

  ["PG101", '"b" takes 2 operands, but "a" takes 1', node(`${S} a(x: int) {} ${S} ‸b(x: int, y: int) {}`)],
  ["PG102", "takes 2 operands", node(`${S} ‸a(x: int, y: int) {}`)],
  ["PG102", "has 2 from its children", binary(`${S} ‸a(x: int) {}`)],
  ["PG102", "Two arrays", node(ANY2, `@NodeChild<Expression[]>("x") @‸NodeChild<Expression[]>("y")`)],
  ["PG103", '"a"', node(`${S} private ‸a(x: int) {} ${ANY}`)],
  ["PG103", '"#a"', node(`${S} ‸#a(x: int) {} ${ANY}`)],
  ["PG103", '"g"', node(`${S}({ guards: [‸"g"] }) a(x: int) {} private g() { return true; }`)],
  ["PG103", '"#p"', node(`#p = 1; ${S} a(x: int, c = cached(this.‸#p)) {}`)],
  ["PG103", '"constructor"', node(`‸private constructor() { super(); } ${ANY}`)],
  ["PG103", '"x"', node(`declare private x: Expression; ${ANY}`, `@NodeChild(‸"x")`)],
  ["PG104", '"open"', node(`abstract open(): void; ${ANY}`).replace("N ext", "‸N ext")],
  ["PG105", "no abstract execute", operation(ANY).replace("N ext", "‸N ext")],
  ["PG105", "no frame", operation(`abstract ‸execute(x: int): void; ${S} a(f: Frame, x: int) {}`)],
  ["PG105", "more values", node(`abstract ‸execute2(f: Frame, a: int, b: int): void; ${ANY}`)],
  ["PG105", "no public execute", node(ANY, `@‸NodeChild<Operation>("x")`)],
  ["PG106", "returns string", operation(`abstract execute(x: int): int; ${S} ‸a(x: int) { return ""; }`)],
  ["PG106", "gives only Empty", `export class Empty {} ${operation(`abstract execute(x: int): Empty; ${S} ‸a(x: int) { return 1; }`)}`],
  ["PG107", 'Export "Hidden"', `class Hidden {} ${node(`${S} a(‸x: Hidden) {}`)}`],
  ["PG107", 'Export "table"', `const table = [1]; ${node(`${S} a(x: int, c = cached(‸table[x]!)) {}`)}`],
  ["PG107", "cannot import", `@NodeChild("x") abstract class ‸N extends Expression { ${ANY} }`],
  ["PG108", "subclass of Node", `export abstract class ‸N { ${ANY} }`],
  ["PG109", 'already has a member "replace"', node(ANY, `@NodeChild(‸"replace")`)],
  ["PG109", "declared twice", node(ANY2, `@NodeChild("x") @NodeChild(‸"x")`)],
  ["PG109", "cannot be the name", node(ANY, `@NodeChild(‸"a b")`)],
  ["PG109", "Another node class", node(ANY).replace("N ext", "‸Twin ext")],
  ["PG110", "instance method", node(`${S} static ‸a(x: int) {} ${ANY}`)],
  ["PG110", "cannot be an operand", node(`${S} a(c = cached(1), ‸x: int) {} ${ANY}`)],
  ["PG110", "caches nothing", node(`${S} a(x: int, c = 1 + ‸cached(x)) {}`)],
  ["PG110", "`super`", node(`${S} a(x: int, c = cached(‸super.getNodeName())) {}`)],
  ["PG111", '"stable"', operation(`abstract execute(x: int): void; ${ANY}`, `@‸GenerateUncached @NodeAssumptions("stable")`)],
  ["PG111", "no children", node(ANY, `@‸GenerateUncached @NodeChild("x")`)],

  ["PG201", '"a" comes first', node(`${S} a(x: number) {} ${S} ‸b(x: 1 | 2) {}`)],
  ["PG201", "implicit cast", node(`${S} a(x: bigint) {} ${S} ‸b(x: int) {}`)],
  ["PG201", '"b" comes first', node(`${S} ‸a(x: int) {} ${S}({ order: 1 }) b(x: unknown) {}`)],
  ["PG201", '"a" comes first', node(`${S}({ guards: ["g"] }) a(x: int) {} ${S}({ guards: ["g", "h"] }) ‸b(x: int) {} g() { return true; } h() { return true; }`)],
  ["PG202", "-2", node(`${S}({ order: ‸-2 }) a(x: int) {}`)],
  ["PG202", "0.5", node(`${S}({ order: ‸0.5 }) a(x: int) {}`)],
  ["PG203", "both have order 1", node(`${S}({ order: 1 }) a(x: int) {} ${S}({ order: ‸1 }) b(x: string) {}`)],
  ["PG204", 'Did you mean "small"', node(`${S} small(x: int) {} ${S}({ replaces: [‸"smal"] }) b(x: number) {}`)],
  ["PG205", "after it", node(`${S}({ replaces: [‸"any"] }) a(x: int) {} ${ANY}`)],
  ["PG206", 'through "b"', node(`${S}({ replaces: [‸"b"] }) a(x: int) {} ${S}({ replaces: ["a"] }) b(x: string) {}`)],
  ["PG206", "replaces itself.", node(`${S}({ replaces: [‸"a"] }) a(x: int) {}`)],

  ["PG301", 'Did you mean "isSmall"', node(`${S}({ guards: [‸"!isSmal"] }) a(x: int) {} ${S} b(x: int) {} isSmall() { return true; }`)],
  ["PG301", "not a guard", node(`${S}({ guards: [‸true] }) a(x: int) {}`)],
  ["PG302", "returns number", node(`${S}({ guards: [‸"g"] }) a(x: int) {} g() { return 1; }`)],
  ["PG302", "returns string", node(`${S}({ guards: [‸() => String(1)] }) a(x: int) {}`)],
  ["PG303", "as string", node(`${S}({ guards: [‸"g"] }) a(x: int) {} g(x: string) { return true; }`)],
  ["PG303", "no parameter", node(`${S}({ guards: [‸(x, y) => true] }) a(x: int) {}`)],
  ["PG304", '"d", which comes later', node(`${S} a(x: int, ‸c = cached(d), d = cached(1)) {}`)],
  ["PG304", "itself", node(`${S} a(x: int, ‸c: number = cached(c)) {}`)],
  ["PG305", "no effect", node(`${S}({ limit: ‸2 }) a(x: int, c = cached(x)) {}`)],
  ["PG305", "0 is not", node(`${S}({ ${CACHE}, limit: ‸0 }) a(x: int, known = cached(x)) {} ${ANY}`)],
  ["PG306", "the fallback would get", node(`${S}({ ${CACHE}, limit: 2 }) ‸a(x: int, known = cached(x)) {} ${FALLBACK}`)],
  ["PG306", "the fallback would get", node(`${S}({ ${CACHE} }) ‸a(x: number, known = cached(x)) {} ${S} b(x: int) {} ${FALLBACK}`)],
  ["PG306", "the fallback would get", node(`${S}({ ${CACHE} }) ‸a(x: int, known = cached(x)) {} ${S}({ guards: [(x) => x < 0] }) b(x: int) {} ${FALLBACK}`)],
  ["PG306", "has 3 entries", node(`${S}({ ${CACHE} }) ‸a(x: int, known = cached(x)) {} ${S} b(x: string) {}`)],

  ["PG401", 'Did you mean "stable"', node(`${S}({ assumptions: [‸"stabel"] }) a(x: int) {}`, `@NodeChild("x") @NodeAssumptions("stable")`)],
  ["PG402", "is a string", node(`${S}({ assumptions: [‸"c"] }) a(x: int, c = cached(String(x))) {}`)],
  ["PG402", "not declared as", node(`declare s: string; ${ANY}`, `@NodeChild("x") @‸NodeAssumptions("s")`)],
  ["PG403", "can differ", node(`${S}({ assumptions: [‸"x"] }) a(x: Assumption) {}`)],
  ["PG403", "can differ", node(`${S}({ assumptions: [‸"s"] }) a(x: int, s = new Assumption()) {}`)],

  ["PG501", "not a class", node(`${S}({ rewriteOn: [‸"Error"] }) a(x: int) {} ${ANY}`)],
  ["PG502", "twice", node(`${S}({ rewriteOn: [RangeError, ‸RangeError] }) a(x: int) {} ${ANY}`)],
  ["PG503", "No specialization", node(`${S}({ rewriteOn: [‸ArithmeticException] }) a(x: int) {} ${FALLBACK}`)],
  ["PG503", "No specialization", node(`${S}({ rewriteOn: [‸ArithmeticException] }) a(x: int) {}`)],

  ["PG601", '"f"', node(`@Fallback f(x: unknown) {} @Fallback ‸g(x: unknown) {}`)],
  ["PG602", "no guards", node(`@‸Fallback({ guards: ["g"] }) f(x: unknown) {}`)],
  ["PG602", "both", node(`@Fallback @‸Specialization({ guards: ["g"] }) f(x: unknown) {}`)],
  ["PG602", "cachedIfPresent", node(`@Fallback f(x: unknown, ‸c = cachedIfPresent(x)) {}`)],
  ["PG603", "only a int", node(`@Fallback f(‸x: int) {}`)],

  ["PG701", "the type string", node(`declare x: string; ${ANY}`, `@‸NodeChild("x")`)],
  ["PG701", "array of nodes", node(ANY, `@‸NodeChild("x", { asArray: true })`)],
  ["PG702", "runs before", node(ANY2, `@NodeChild("x", { executeWith: [‸"y"] }) @NodeChild("y")`)],
  ["PG702", "takes 1 values", node(ANY2, `@NodeChild("x") @‸NodeChild("y", { executeWith: ["x"] })`)],
  ["PG702", "Widen", `export abstract class Narrow extends Operation { abstract execute(x: int): int; } ${node(ANY2, `@NodeChild("x") @‸NodeChild<Narrow>("y", { executeWith: ["x"] })`)}`],
  ["PG703", 'no child "z"', binary(`@ShortCircuit(‸"z") p() { return true; } ${ANY2}`)],
  ["PG703", "not a predicate", binary(`@ShortCircuit("y") ‸p() { return 1; } ${S} a(x: int, h: boolean, y: unknown) {}`)],
  ["PG703", "`| undefined`", binary(`@ShortCircuit("y") ‸p() { return true; } ${S} a(x: int, h: boolean, y: int) {}`)],
  ["PG704", "to itself", types(`@ImplicitCast static ‸same(x: string): string { return x; }`)],
  ["PG704", "static method", types(`@ImplicitCast ‸cast(x: int): string { return ""; }`)],
  ["PG705", "type predicate", types(`@TypeCheck static ‸is(x: unknown): boolean { return true; }`)],
  ["PG705", "already", types(`@TypeCheck static a(x: unknown): x is int { return true; } @TypeCheck static ‸b(x: unknown): x is int { return true; }`)],
  ["PG706", "the type Shape", `export interface Shape { area: number } ${node(`${S} a(‸x: Shape | string) {}`)}`],
  ["PG706", "[int, int]", node(`${S} a(‸x: [int, int]) {}`)],
  ["PG707", "not a type system", node(`${S} a(x: string) {}`, `@NodeChild<Expression>("x") @TypeSystemReference(‸Assumption)`)],
  ["PG708", "declare readonly slot", node(ANY, `@NodeChild("x") @‸NodeField("slot")`)],
];

/** These look like cases above, and are right. */
const CORRECT = [
  node(ANY).replace("N ext", "Twin ext"),
  node(`${S}({ rewriteOn: [ArithmeticException] }) a(x: int) {} ${S} b(x: int) {}`),
  node(
    `${S}({ guards: ["g"] }) a(x: int) {} ${S}({ guards: ["!g"] }) b(x: int) {} g() { return true; }`,
  ),
  node(`${S}({ assumptions: ["s"] }) a(x: int, s = cached(new Assumption())) {} ${S} b(x: int) {}`),
  `export class Empty {} ${node(`${S} a(x: Empty) {} ${S} b(x: string) {}`)}`,
  node(`${S} a(x: int) {} ${S} b(x: bigint) {}`),
];

const sourceOf = (text: string, index: number) => PRELUDE + text.replace(/\bN\b/g, `Node${index}`);
const unmarked = (texts: string[], prefix: string, first: number) =>
  texts.map((text, i) => [`src/${prefix}-${i}.ts`, sourceOf(text, first + i).replace("‸", "")]);

let project: TestProject;
let result: GenerateResult;

beforeAll(() => {
  const cases = CASES.map(([, , text]) => text);
  const files = [...unmarked(CORRECT, "accepted", cases.length), ...unmarked(cases, "case", 0)];
  project = new TestProject({ ...fixtures("base.ts"), ...Object.fromEntries(files) });
  result = project.generate();
});

test.each(CASES.map((each, index) => [...each, index] as const))(
  "%s: %s",
  (code, part, text, index) => {
    const before = sourceOf(text, index).split("‸")[0].split("\n");
    const found = result.diagnostics.filter(({ file }) => file.endsWith(`/case-${index}.ts`));
    expect(
      found.map((each) => `${each.code} ${each.line}:${each.column} ${each.message} ${each.fix}`),
    ).toEqual([expect.stringMatching(`^${code} ${before.length}:${before.at(-1)!.length + 1} `)]);
    expect(`${found[0].message} ${found[0].fix}`).toContain(part);
  },
);

test("what only resembles an error is accepted", () => {
  expect(result.diagnostics.filter(({ file }) => !file.includes("/case-"))).toEqual([]);
});

test("nothing is written for a project with errors", () => {
  expect(project.has("src/generated")).toBe(false);
});

test("a fault of a base class is reported once, where it is", () => {
  const base = node(`${S}({ guards: ["nothing"] }) a(x: Base) {}`).replace("N ext", "Base ext");
  const subclasses = ["A", "B"].map(
    (name) => `export abstract class ${name} extends Base { nothin() { return true; } }`,
  );
  const { diagnostics } = new TestProject({
    ...fixtures("base.ts"),
    "src/a.ts": PRELUDE + base + subclasses.join(""),
  }).generate();
  expect(diagnostics.map(({ code }) => code)).toEqual(["PG301"]);
});

test("every code is documented, and tested here or with the build step", () => {
  const codes = Object.values(processor.ERROR_CODES);
  const documented = fs
    .readFileSync(path.join(ROOT, "docs/errors.md"), "utf8")
    .match(/(?<=^\| )PG\d+/gm);
  expect(documented).toEqual(codes);
  const tested = new Set(["PG001", "PG002", "PG004", ...CASES.map(([code]) => code)]);
  expect([...tested].sort()).toEqual(codes);
});
