/** The explorer's page for a program of two files, as a person uses it in Chromium. */
import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { CHROMIUM, launchChromium } from "../../../test/support/chromium";
import { useFolder } from "../../../test/support/folder";
import { describeWith } from "../../../test/support/programs";

const directory = useFolder()();

const PROGRAM = `local twins = require "twins"
local function both(x) return twins[1](x) + twins[2](x) end
local function long(x) ${"if x % 2 == 0 then x = x + 1 else x = x + 3 end ".repeat(40)} return x end
for i = 1, 1200 do both(i) long(i) long(i + 1) end
both("1")
${"\n".repeat(200)}error("first line\\nsecond line")`;

const TWINS = `return {
  function(x) return x + 1 end,
  function(x) return x * 2 end, -- a Needle
}`;

describeWith(CHROMIUM, "in Chromium", () => {
  let browser, page;
  const texts = (selector) => page.$$eval(selector, (all) => all.map((each) => each.innerText));
  const settle = () =>
    page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))");
  const click = (selector) => page.click(selector).then(settle);
  const focused = () => page.evaluate("document.activeElement.innerText");

  async function press(...keys) {
    for (const key of keys) await page.keyboard.press(key);
    await settle();
  }

  function isInSight(selector) {
    return page.$$eval(selector, ([first]) => {
      const { x, y, width, height } = first?.getBoundingClientRect() ?? {};
      return !!first?.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    });
  }

  beforeAll(async () => {
    writeFileSync(join(directory, "main.lua"), PROGRAM);
    writeFileSync(join(directory, "twins.lua"), TWINS);
    const args = [join(__dirname, "../bin/lua"), "--eager", "--explore=run.html", "main.lua"];
    spawnSync(process.execPath, args, { cwd: directory });
    browser = await launchChromium();
    page = await browser.newPage();
  }, 60_000);
  afterAll(() => browser?.close());
  beforeEach(async () => {
    await page.setViewport({ width: 1300, height: 900 });
    await page.goto(pathToFileURL(join(directory, "run.html")).href);
  });

  test("both tiers show, functions of one name stay apart, and an error keeps its lines", async () => {
    expect(await texts(".notice.error")).toEqual([expect.stringContaining("line\nsecond line")]);
    expect((await texts(".step .title b")).slice(0, 2)).toEqual([
      "Baseline code #1",
      "Compiled #1",
    ]);
    expect(await texts(".step .item")).toEqual([
      "anonymous function ./twins.lua:2:3",
      "anonymous function ./twins.lua:3:3",
    ]);
    await click(".step.baseline .action");
    expect(await texts(".choice.selected")).toEqual(["baseline #1"]);
    await click(".choice:nth-of-type(2)");
    expect(await texts(".taken")).toEqual(["taken"]);
  });

  test("the table sorts its units", async () => {
    await click("nav a:nth-child(3)");
    await click(".heads .unit");
    expect((await texts(".table a .name"))[0]).toBe("anonymous function");
    await click(".heads [title*='was left']");
    expect((await texts(".table a .name"))[0]).toBe("both");
  });

  test("the keyboard reaches the tabs soon, and Enter moves neither focus nor scroll", async () => {
    await press("Tab", "Tab", "ArrowDown", "ArrowDown");
    const lane = await focused();
    await press("Enter");
    expect([await focused(), await texts(".lane.selected .label")]).toEqual([lane, [lane]]);
    await press(...Array(4).fill("Tab"));
    expect(await focused()).toBe("History");
    await press(...Array(4).fill("Tab"), "Enter");
    expect([await focused(), await texts("nav .selected")]).toEqual(["Events", ["Events"]]);

    await page.focus(".log");
    await press("End", "ArrowUp");
    const state = async () => [await focused(), await page.$eval(".log", (log) => log.scrollTop)];
    const before = await state();
    await press("Enter");
    expect(before[1]).toBeGreaterThan(0);
    expect([await state(), await texts(".log .selected")]).toEqual([before, [before[0]]]);
  });

  test.each([1300, 760])(
    "at %d px a position shows its place, also a second time",
    async (width) => {
      await page.setViewport({ width, height: 700 });
      for (let round = 0; round < 2; round++) {
        await page.$eval(".source .row-list", (list) => list.scrollTo(0, 0));
        await click(".notice .place");
        expect(await isInSight(".source .chosen")).toBe(true);
      }
      await click(".source .chosen .run");
      expect(await isInSight(".inspector h2")).toBe(true);
      await click(".lane a.label");
      expect(await isInSight("nav .selected")).toBe(true);
    },
  );

  test("a search marks its match, in any case and file", async () => {
    await page.type(".source [type=search]", "nEEDLE");
    await press("Enter");
    expect([await texts("mark"), await isInSight("mark")]).toEqual([["Needle"], true]);
  });

  test("copying a long listing gives all of it", async () => {
    await click('.lane a.label:has([title="long"])');
    await click("nav a:nth-child(2)");
    await page.focus(".code .row-list");
    await page.keyboard.down("Control");
    await press("a");
    const copied = await page.evaluate(() => {
      const clipboardData = new DataTransfer();
      document.dispatchEvent(new ClipboardEvent("copy", { clipboardData }));
      return clipboardData.getData("text/plain");
    });
    expect(copied.split("\n").length).toBeGreaterThan((await texts(".code .row")).length + 50);
    expect(copied).toMatch(/^"use strict";[^]*\}\);$/);
  });
});
