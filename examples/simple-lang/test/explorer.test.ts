/** Runs the built executable with `--explore`, and reads its page as data and in Chromium. */
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { CHROMIUM, launchChromium } from "../../../test/support/chromium";
import { useFolder } from "../../../test/support/folder";
import { describeWith } from "../../../test/support/programs";
import { slArguments } from "./support/executable";

const directory = useFolder()();

function sl(text, ...flags) {
  writeFileSync(join(directory, "a.sl"), text);
  const args = slArguments("default", ...flags, "a.sl");
  return spawnSync(process.execPath, args, { cwd: directory, encoding: "utf8" });
}

function explore(name, text, ...flags) {
  const { status, stdout } = sl(text, "--eager", `--explore=${name}`, ...flags);
  const page = readFileSync(join(directory, name), "utf8");
  return { status, stdout, report: JSON.parse(/id="report">([^<]*)/.exec(page)[1]) };
}

function textOf({ nodes, sources }, node) {
  const [, , , source, start, end] = nodes[node];
  return sources[source].text.slice(start, end);
}

const MARKUP = "</script><img src=x onerror=alert(1)><!-- é😀";
const PROGRAM = `function add(a, b) { return a + b; } // ${MARKUP}
function pick(x) { if (x < 0) { return 0; } return x; }
function rule() { return 1; }
function apply() { return rule(); }
function less(a, b) { return a < b; }
function unused(a) { return a * 2; }
function warm(f, a, b) { i = 0; while (i < 1200) { f(a, b); i = i + 1; } }
function fill(a) { i = 0; while (i < 300000) { a[i] = i * 0.5; i = i + 1; } }
function outer(a, b) { return less(a, b); }
function main() {
  warm(add, 1, 2); warm(add, "a", "b");
  warm(pick, 1, 1); pick(0 - 1, 1);
  warm(apply, 1, 1); defineFunction("function rule() { return 2; }");
  warm(outer, 1, 2); less(1.5, 2.5, "another arity, so that it is interpreted");
  fill(floatArray(300000));
  println("done");
  "${MARKUP}" - 1;
}`.replaceAll("\n", "\r\n");

describe("a run that ends in an error", () => {
  let run;
  beforeAll(() => (run = explore("run.html", PROGRAM, "--offload=threads")));

  function discardOf(name) {
    const { events, units } = run.report;
    const event = events.find(
      (each) => each.kind === "invalidation" && units[each.unit].name === name,
    );
    return { ...event, text: textOf(run.report, event.node) };
  }

  test("keeps its output and status, and the page has the error and its place", () => {
    const { status, stdout, report } = run;
    expect([status, stdout, report.ending.isError]).toEqual([1, "done\n", true]);
    expect(textOf(report, report.ending.node)).toBe(`"${MARKUP}" - 1`);
    expect(report.omissions).toEqual([]);
  });

  test("each discard names what caused it, and what the node learned", () => {
    expect(discardOf("add")).toMatchObject({
      cause: "exit",
      text: "a + b",
      change: {
        before: { cases: ["ints"] },
        after: { state: "polymorphic", cases: ["ints", "append"] },
      },
    });
    expect(discardOf("pick").change).toMatchObject({
      before: { fields: ["outcomes.wasFalse"] },
      after: { fields: ["outcomes.wasTrue", "outcomes.wasFalse"] },
    });
    expect(discardOf("apply")).toMatchObject({
      cause: "assumption",
      text: expect.stringMatching(/^defineFunction/),
    });
  });

  test("code stays when a node that it holds learns a case elsewhere", () => {
    const { events, units } = run.report;
    const ofOuter = events.filter(({ unit }) => units[unit]?.name === "outer");
    expect(ofOuter.map(({ kind }) => kind)).toEqual(["baseline", "compilation"]);
  });

  test("the trees include what never ran, and caches", () => {
    const { nodes, forms } = run.report;
    const formAt = (text, name) =>
      forms[
        nodes.find(
          ([, , form], id) => forms[form].name === name && textOf(run.report, id) === text,
        )[2]
      ];
    expect(formAt("a * 2", "MultiplyNode").state).toBe("uninitialized");
    expect(formAt("less(a, b)", "DispatchNode").specializations[0].entries).toEqual([
      "known: SlFunction less, _unchanged: holds, call: calls less",
    ]);
  });

  describeWith(CHROMIUM, "in Chromium", () => {
    test("the page fetches nothing, shows text as text, and links its views", async () => {
      const browser = await launchChromium();
      try {
        const page = await browser.newPage();
        const address = pathToFileURL(join(directory, "run.html")).href;
        const [requests, problems] = [[], []];
        page.on("request", (request) => requests.push(request.url()));
        page.on("pageerror", (error) => problems.push(String(error)));
        page.on("console", (message) => problems.push(message.text()));
        await page.setViewport({ width: 1300, height: 900 });
        await page.goto(address);
        const texts = (selector) =>
          page.$$eval(selector, (all) => all.map((each) => each.textContent));
        const follow = async (action) => {
          await page.evaluate(
            `void (window.moved = new Promise((done) => (onhashchange = () => done())))`,
          );
          await action();
          await page.evaluate("moved");
        };
        const click = (selector) => follow(() => page.$eval(selector, (link) => link.click()));

        expect((await texts(".source .row"))[0]).toContain(`// ${MARKUP}`);
        expect((await texts(".notice.error"))[0]).toContain(MARKUP);
        expect(await texts("img")).toEqual([]);

        await click(".source .row .badge.invalidation");
        expect(await texts(".source .chosen")).toEqual(["a + b"]);
        expect(await texts(".source .chosen .polymorphic")).toEqual(["+"]);
        expect(await texts(".inspector .fact.active")).toEqual(["ints", "append"]);

        await click('.lane a.label:has([title="add"])');
        expect(await texts(".step.invalidation .title")).toEqual([
          "Discarded: AddNode became polymorphic",
        ]);
        expect(await texts(".step ins")).toEqual(["append"]);

        await click(".step.compilation .action");
        expect((await texts(".code .left-here"))[0]).toMatch(/exit_\d+.*taken.*a \+ b 1:29/);
        await click(".code .left-here .place");
        await click(".inspector .action");
        expect((await texts(".tree .selected"))[0]).toMatch(/AddNode intsappenda \+ b$/);
        await follow(() => page.evaluate("history.back()"));
        expect(await texts("nav .selected")).toEqual(["code"]);

        await click(".mark.kernel");
        expect((await texts(".code .row")).join()).toContain(".visible .entry");
        await click("nav a:last-child");
        await page.type(".events [type=search]", "ran on threads");
        expect((await texts(".log .subject"))[0]).toBe("offload fill:8");

        await page.setViewport({ width: 360, height: 700 });
        expect(await page.evaluate("document.documentElement.scrollWidth")).toBeLessThanOrEqual(
          360,
        );
        expect([requests, problems]).toEqual([[address], []]);
      } finally {
        await browser.close();
      }
    });
  });
});

test.each([
  ["a syntax error", "function main() { return 1 +* 2; }", [], 1, "*"],
  ["a limit", "function main() { while (0 < 1) {} }", ["--max-steps=5000"], 1, undefined],
  ["an exit", "function main() { exit(3); }", [], 3, undefined],
])("the page is written after %s", (_, text, flags, expectedStatus, place) => {
  const { status, report } = explore("end.html", text, ...flags);
  const { node } = report.ending;
  expect([status, report.sources[0].text]).toEqual([expectedStatus, text]);
  expect(node === undefined ? node : textOf(report, node)).toBe(place);
});

test("a run that cannot start replaces the last page with its reason", () => {
  explore("start.html", "function main() {}");
  const args = slArguments("default", "--explore=start.html", "missing.sl");
  expect(spawnSync(process.execPath, args, { cwd: directory }).status).toBe(1);
  const page = readFileSync(join(directory, "start.html"), "utf8");
  expect(JSON.parse(/id="report">([^<]*)/.exec(page)[1]).ending).toEqual({
    isError: true,
    message: expect.stringMatching(/no such file.*missing\.sl/),
  });
});

test("a bad file is refused before the program runs, and the program is never overwritten", () => {
  const text = 'function main() { println("ran"); }';
  expect(sl(text, "--explore=missing/a.html")).toMatchObject({ status: 1, stdout: "" });
  expect(sl(text, "--explore")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(".html"),
  });
  expect(readFileSync(join(directory, "a.sl"), "utf8")).toBe(text);
});
