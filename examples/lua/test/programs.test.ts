/**
 * Runs each program under `programs/` in every mode, and in those that compile several times over,
 * so that its straight-line code compiles. Its `-- expect:` comments give its output, which is that
 * of lua5.1.
 */
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Context, type Mode, MODES, Source } from "perigord";
import { LuaLanguage } from "../src";
import { oracle, testWithOracle } from "./oracle";

const FOLDER = join(__dirname, "programs");
const runsIn = (mode: Mode) => (mode === "no-compile" ? 1 : 3);

function outputs(name: string, text: string, mode: Mode) {
  let output = "";
  const io = { raw: true, write: (bytes: string) => void (output += bytes) };
  const context = new Context(LuaLanguage, {
    mode,
    strict: true,
    io,
    grant: LuaLanguage.capabilities,
  });
  const program = context.language.parse(
    new Source(name, text, { encoding: "bytes", path: join(FOLDER, name) }),
  );
  return Array.from({ length: runsIn(mode) }, () => {
    output = "";
    program.call([]);
    context.io.flush();
    return output;
  });
}

const names = readdirSync(FOLDER, { recursive: true, encoding: "utf8" }).filter((name) =>
  name.endsWith(".lua"),
);

describe.each(names)("%s", (name) => {
  const text = readFileSync(join(FOLDER, name), "latin1");
  const expected = Array.from(text.matchAll(/-- expect: ?(.*)/g), ([, line]) => `${line}\n`).join(
    "",
  );

  test.each(MODES)("%s", (mode) => {
    expect(expected).not.toBe("");
    expect(outputs(name, text, mode)).toEqual(Array(runsIn(mode)).fill(expected));
  });

  testWithOracle("lua5.1", () => expect(oracle(text, name)).toBe(expected));
});
