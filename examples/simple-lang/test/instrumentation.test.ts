import {
  Context,
  type ContextOptions,
  CountingProbe,
  ListeningProbe,
  MODES,
  type Node,
  Probe,
  Source,
} from "perigord";
import { BlockNode } from "perigord/nodes";
import { expectSnapshot } from "../../../test/support/snapshot";
import { SimpleLanguage } from "../src";
import { DebuggerStatement } from "../src/nodes/statements";
import { randomProgram } from "./support/random-program";

const LOOP = `function step(i) { return i + 1; }
  function main() { i = 0; while (i < 6000) { if (i % 2000 == 0) { println(i); } i = step(i); } }`;

function start(options: ContextOptions = {}, write: (text: string) => void = () => {}) {
  const units = [];
  const listener = (event) => event.kind === "compilation" && units.push(event);
  const context = new Context(SimpleLanguage, {
    strict: true,
    listener,
    io: { write },
    ...options,
  });
  const run = (text: string) => context.eval(new Source("test.sl", text));
  return { context, instrumentation: context.instrumentation, units, run };
}

/** Counts the nodes with a tag, by their text. */
function count({ instrumentation }: Context, tag: string) {
  const probes: [string, CountingProbe][] = [];
  const detach = instrumentation.attach(tag, (node) => {
    probes.push([node.getSourceSection()?.text, new CountingProbe()]);
    return probes.at(-1)[1];
  });
  const all = () => probes.map(([text, probe]) => [text, probe.count]);
  return { detach, all, of: (text: string) => all().find(([each]) => each === text)?.[1] };
}

const treeOf = (node: Node): Node[] => [node, ...node.getChildren().flatMap(treeOf)];

test("a counter is compiled along, with no call", () => {
  const { context, units, run } = start();
  const statements = count(context, "statement");
  const result = `${run(LOOP)}`;
  expect(statements.of("return i + 1;")).toBe(6000);
  const snapshot = { language: "js", input: LOOP, events: units.slice(-1), result };
  expectSnapshot(`${__dirname}/fixtures/counted-statements.md`, snapshot);
});

test("code has no trace of a tool that is gone", () => {
  const compile = (prepare: (context: Context) => void) => {
    const { context, units, run } = start();
    prepare(context);
    run(LOOP);
    return units.map(({ javaScript }) => javaScript.replace(/unit\d+/, ""));
  };
  expect(compile((context) => count(context, "statement").detach())).toEqual(compile(() => {}));
});

test.each(MODES)("probes come and go under running code, in %s", (mode) => {
  let statements, calls;
  const { context, run } = start({ mode }, (text) => {
    if (text === "2000\n")
      [statements, calls] = [count(context, "statement"), count(context, "root")];
    if (text === "4000\n") statements.detach();
  });
  run(LOOP);
  expect([statements.of("i = step(i);"), statements.of("return i + 1;")]).toEqual([2000, 2000]);
  expect(calls.of("function step(i) { return i + 1; }")).toBe(4000);
  const { root } = context.language.functions.lookup("main").target;
  calls.detach();
  expect(treeOf(root).filter((node) => node instanceof Probe).length).toBe(0);
  expect(
    treeOf(root).every((node) => node.getChildren().every((child) => child.getParent() === node)),
  ).toBe(true);
});

test("a function that was compiled earlier, and is not running, gets its probes at its next call", () => {
  const { context, run } = start();
  run(LOOP);
  const statements = count(context, "statement");
  run("function main() { step(1); step(2); }");
  expect(statements.of("return i + 1;")).toBe(2);
});

test("a listener hears results and errors, with the frame", () => {
  const { instrumentation, run } = start({ mode: "compile-immediately" });
  const heard = [];
  instrumentation.attach(
    "root",
    () =>
      new ListeningProbe({
        onEnter: (_, frame) => heard.push(`${frame.root.name}(${frame.args})`),
        onReturn: (_, __, result) => heard.push(result),
        onThrow: (node, frame) => heard.push(`${node.getRoot().name} fails at ${frame.get(0)}`),
      }),
  );
  const text =
    "function f(n) { return 6 / n; } function main() { i = 3; while (i < 4) { f(i); i = i - 1; } }";
  expect(() => run(text)).toThrow();
  expect(heard).toEqual([
    "main()",
    "f(3)",
    2,
    "f(2)",
    3,
    "f(1)",
    6,
    "f(0)",
    "f fails at 0",
    "main fails at 0",
  ]);
});

test("a replacement keeps its place's probes, and new nodes below it get their own", () => {
  const { context } = start();
  const statements = count(context, "statement");
  const main = context.language.parse(new Source("test.sl", "function main() { debugger; }"));
  const statement = treeOf(main.root).find((node) => node.hasTag("halt")) as DebuggerStatement;
  const added = new DebuggerStatement().addTag("statement");
  const block = statement.replace(new BlockNode([statement, added], []), "a test");
  main.call([]);
  expect([block.hasTag("halt"), statement.hasTag("statement")]).toEqual([true, false]);
  expect(statements.all().map(([, times]) => times)).toEqual([1, 1]);
});

test("probes that come and go at random change nothing, and count alike in every tier", () => {
  for (let seed = 1; seed <= 6; seed++) {
    const observe = (mode, isProbed) => {
      const log = [];
      const counters = [];
      const { context, run } = start({ mode, strict: false, seed }, (text) => {
        if (log.push(text) % 3 !== 1 || !isProbed || counters.length > 6) return;
        counters.at(-2)?.detach();
        counters.push(count(context, (seed + counters.length) % 3 ? "statement" : "root"));
      });
      try {
        run(randomProgram(seed));
      } catch (error) {
        log.push(error.message);
      }
      return { log, counts: counters.map((each) => each.all().filter(([, times]) => times > 0)) };
    };
    const interpreted = observe("no-compile", true);
    expect(interpreted.counts.flat().length).toBeGreaterThan(0);
    expect(interpreted.log).toEqual(observe("no-compile", false).log);
    expect(observe(seed % 2 ? "deopt-stress" : "compile-immediately", true)).toEqual(interpreted);
  }
});
