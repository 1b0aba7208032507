import fc from "fast-check";
import {
  Children,
  CompilationFinal,
  Context,
  CountingProbe,
  Language,
  Node,
  RootNode,
  Source,
} from "perigord/runtime";
import { Explorer } from "../src/explorer/explorer";
import { renderPage } from "../src/explorer/html";
import { LIMITS } from "../src/explorer/limits";

class Word extends Node {
  @Children parts: Node[] = [];
  @CompilationFinal seen: unknown = undefined;
}

class Sentence extends RootNode {
  @Children words: Word[] = [];
  execute() {}
}

/** A program is words between spaces, and does nothing. */
class Words extends Language {
  root: Sentence;

  parse(source: Source) {
    this.root = new Sentence(this.context, source.name);
    this.root.words = Array.from(source.text.matchAll(/[^ ]+/g), ({ 0: word, index }) =>
      new Word().setSourceSection(source.section(index, index + word.length)),
    );
    return this.root.getCallTarget();
  }
}

class ByteWords extends Words {
  static override readonly encoding = "bytes";
}

function explore(text, { name = "a.txt", language = Words, limits = {} } = {}) {
  const explorer = new Explorer({ ...LIMITS, ...limits });
  const context = new Context(language, { listener: explorer.listener });
  explorer.attach(context);
  const source = new Source(name, text).encodedAs(context.encoding);
  context.eval(source);
  explorer.ran(source);
  const { root } = context.language;
  return { explorer, context, root, unit: root.getCallTarget().unitFor(0) };
}

function compilation(unit, javaScript = "code") {
  return { kind: "compilation", unit, javaScript, milliseconds: 1, notes: [], exits: [] } as const;
}

test("any text, in either encoding, comes out of the page as it went in", () => {
  const piece = fc.oneof(
    fc.constantFrom("</script>", "<!--", "<script>", "$&", "`${", "\u2028", "\r\n", " ", "é", "😀"),
    fc.string({ unit: "binary", maxLength: 4 }),
  );
  const texts = fc.array(piece, { minLength: 1 }).map((pieces) => `x${pieces.join("")}`);
  const property = fc.property(texts, fc.constantFrom(Words, ByteWords), (text, language) => {
    const { explorer } = explore(text, { name: text, language });
    const page = renderPage(explorer.report(), { script: "", style: "" });
    const data = page.split("\n").find((line) => line.includes("application/json"));
    const report = JSON.parse(/^<script [^<>]*>([^<]*)<\/script>$/.exec(data)[1]);
    const words = report.nodes.slice(1).map(([, , , , start, end]) => text.slice(start, end));
    expect([report.title, report.sources]).toEqual([text, [{ name: text, text }]]);
    expect(words).toEqual(text.split(" ").filter(Boolean));
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});

test("a million events are all counted, and few are kept", () => {
  const { explorer, root, unit } = explore("a b");
  const [node, other] = root.words;
  const site = {};
  const exit = {
    kind: "exit",
    unit,
    site,
    node,
    reason: "r",
    hostLocation: "a.ts:1",
    forced: false,
  };
  const launch = { kind: "offload", loop: node, message: "ran" };
  explorer.listener({ ...compilation(unit), exits: [{ name: "exit_1", site, reason: "r" }] });
  for (let count = 0; count < 500_000; count++) [exit, launch].forEach(explorer.listener);
  other.reportRewrite("gave up", "generic");
  const { events, totals, omissions } = explorer.report();
  expect(totals).toMatchObject({ exit: 500_000, offload: 500_000, rewrite: 1 });
  expect(events).toHaveLength(LIMITS.eventsPerNode + 3);
  expect([events[1], events.at(-1)]).toMatchObject([{ count: 500_000 }, { state: "generic" }]);
  expect(omissions).toEqual(["later offload reports (499,800)"]);
});

test("an exit is counted for its own line of its own compilation, though others look the same", () => {
  const { explorer, root, unit } = explore("a");
  const exits = ["exit_1", "exit_2"].map((name) => ({
    name,
    site: {},
    reason: "r",
    node: root.words[0],
  }));
  explorer.listener({ ...compilation(unit), exits });
  explorer.listener(compilation(unit));
  for (const index of [1, 0, 1]) explorer.listener({ kind: "exit", unit, ...exits[index] });
  expect(explorer.report().events.slice(2)).toMatchObject([
    { name: "exit_2", version: 1, count: 2 },
    { name: "exit_1", version: 1, count: 1 },
  ]);
});

test("a discard is blamed on the rewrite that follows it", () => {
  const { explorer, root, unit } = explore("a b");
  explorer.listener(compilation(unit));
  unit.discard("changed", { kind: "tree", root });
  root.words[1].seen = true;
  root.words[1].reportRewrite("changed");
  const { events, nodes } = explorer.report();
  expect(events[1]).toMatchObject({ cause: "rewrite", change: { after: { fields: ["seen"] } } });
  expect(nodes[events[1].node].slice(4)).toEqual([2, 3]);
});

test("each limit says what it left out, and events keep their positions", () => {
  const events = { ...LIMITS.events, compilation: 2 };
  const limits = { events, codeCharacters: 5, sourceCharacters: 7, nodes: 2, trees: 2 };
  const { explorer, context, root, unit } = explore("a b c", { limits });
  for (const name of ["listed", "unlisted"]) context.eval(new Source(name, "d"));
  for (let round = 0; round < 3; round++) {
    explorer.listener(compilation(unit));
    unit.discard(`round ${round}`, { kind: "promotion" });
  }
  root.words[2].reportRewrite("changed");
  const report = explorer.report();
  expect(report.omissions).toEqual([
    "later compilations (1)",
    "later discards (1)",
    "listings of code (1)",
    "later trees",
    "nodes (4)",
  ]);
  expect(report.events.map(({ message }) => message).join()).toBe(
    "compiled,round 0,compiled,round 1,changed",
  );
  expect(report.nodes[report.events.at(-1).node].slice(3)).toEqual([0, 4, 5]);

  const tooLong = explore("a long text", { limits }).explorer.report();
  expect([tooLong.sources, tooLong.omissions.at(-1)]).toEqual([[], "sources (1)"]);
});

test("the probes of other tools are not shown", () => {
  const { explorer, context, root } = explore("a b");
  const plain = explorer.report().nodes;
  root.words[1].hasTag = () => true;
  for (const tag of ["root", "statement"] as const)
    context.instrumentation.attach(tag, () => new CountingProbe());
  expect(root.words[1] instanceof CountingProbe).toBe(true);
  expect(explorer.report().nodes).toEqual(plain);
});

test("a deep tree is listed whole", () => {
  const { explorer, root } = explore("a");
  let node = root.words[0];
  for (let depth = 0; depth < 20_000; depth++) node.parts.push((node = new Word()));
  root.adoptChildren();
  expect(explorer.report().treeSize).toBe(20_002);
});

test("values are described without running the guest's code", () => {
  const { explorer, root } = explore("a b c");
  const refuse = () => {
    throw new Error("ran");
  };
  const cycle = [-0, 2n ** 500n, "x".repeat(50), Object.create(null)];
  cycle.push(cycle);
  root.words[0].seen = Object.defineProperty({ toString: refuse }, "name", { get: refuse });
  root.words[1].seen = cycle;
  root.words[2].seen = true;
  const [first, second, third] = explorer.report().forms.slice(1);
  expect([first.fields, third.fields]).toEqual([["seen: Object"], ["seen"]]);
  expect(second.fields[0]).toMatch(
    /^seen: \[-0, bigint, "x{20}\.\.\.x{20}", Object, \[.*\[\.\.\.\]\]\]$/,
  );
});
