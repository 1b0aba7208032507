/** Bundles the built examples with esbuild, as an application would, and runs them in Chromium. */
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";
import { CHROMIUM, launchChromium } from "../support/chromium";
import { useFolder } from "../support/folder";
import { describeWith } from "../support/programs";

const OUTPUT = "é4499.5\nLimitError\né 43893.0\tnil\tnil\tnil\nLimitError\nmaxMemory true\n15010";

describeWith(CHROMIUM, "a page", () => {
  const folder = useFolder();
  let browser;

  beforeAll(async () => {
    const outfile = join(folder(), "page.js");
    const entryPoints = [join(__dirname, "page.js")];
    const { warnings } = await build({ entryPoints, outfile, bundle: true, minify: true });
    expect(warnings).toEqual([]);
    browser = await launchChromium();
  });

  afterAll(() => browser?.close());

  async function visit(scripts, mode) {
    const file = join(folder(), "index.html");
    writeFileSync(
      file,
      `<!doctype html><meta charset="utf-8">
      <meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src ${scripts}">
      <script src="page.js"></script>`,
    );
    const page = await browser.newPage();
    const failure = new Promise((_, reject) => page.on("pageerror", reject));
    const visited = page
      .goto(`${pathToFileURL(file)}#${mode}`)
      .then(() => page.waitForSelector("title"));
    await Promise.race([failure, visited]);
    return JSON.parse(await page.title());
  }

  test("compiles hot code", async () => {
    expect(await visit("file: 'unsafe-eval'", "default")).toEqual({
      output: OUTPUT,
      compiled: [true, true],
      violations: 0,
    });
  });

  test("whose policy forbids eval interprets, after one attempt", async () => {
    expect(await visit("file:", "default")).toEqual({
      output: OUTPUT,
      compiled: [false, false],
      violations: 1,
    });
  });

  test("with the compiler off makes no attempt", async () => {
    expect(await visit("file:", "no-compile")).toEqual({
      output: OUTPUT,
      compiled: [false, false],
      violations: 0,
    });
  });
});
