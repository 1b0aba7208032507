/** The option `maxMemory`, and the guard that needs no option. */
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { createContext, LimitError, MODES } from "perigord";
import { LuaLanguage } from "../../examples/lua/src";
import { errorOf, LANGUAGES } from "./languages";

const MB = 2 ** 20;

describe.each(LANGUAGES)("$name", (programs) => {
  /** `told` is the number of items that the guest has got to. */
  function hoard(item, options) {
    const progress = { told: 0 };
    const context = createContext(programs.language, { strict: true, ...options });
    context.set("tell", (count) => void (progress.told = count)).eval(programs.hoard(item));
    return { fill: context.get<(count: number) => number>("f"), progress };
  }

  // Each kind of item comes with about its size in V8, in bytes.
  const kinds = Object.entries(programs.hoards).map(([kind, [item, size]], index) => ({
    kind,
    item,
    size: size as number,
    mode: MODES[index % MODES.length],
  }));

  test.each(kinds)("$kind are bounded to within a factor of two: $mode", ({ item, size, mode }) => {
    const { fill, progress } = hoard(item, { maxMemory: MB, mode });
    expect(errorOf(() => fill(1e9))).toMatchObject({ name: "LimitError", limit: "maxMemory" });
    expect((progress.told * size) / MB).toBeGreaterThan(0.5);
    expect((progress.told * size) / MB).toBeLessThan(2);
    const quarter = Math.round(MB / size / 4);
    expect(fill(quarter)).toBe(quarter);
  });

  test.each(["no-compile", "default"])("garbage does not count, nor a string twice: %s", (mode) => {
    expect(hoard(programs.garbage, { maxMemory: MB / 4, mode }).fill(20_000)).toBe(20_000);
  });
});

test("a context that is too full can drop its data, and no one in between can catch the stop", () => {
  const lua = createContext(LuaLanguage, { maxMemory: MB }).set("swallow", (f) => errorOf(f).name);
  const fill = "function() kept = {} for i = 1, 1e9 do kept[i] = {} end end";
  for (const text of [`pcall(${fill})`, `swallow(${fill})`, "pcall(string.rep, 'x', 2^21)"]) {
    expect(errorOf(() => lua.eval(`${text} caught = true`))).toBeInstanceOf(LimitError);
    expect(lua.eval("kept = nil for i = 1, 1e4 do last = {} end return caught")).toBeUndefined();
  }
  expect(errorOf(() => lua.eval(`\n(${fill})()`)).message).toMatch(
    /^Stopped at source:2:.* 1048576 bytes/,
  );
});

test("the host's data is not the guest's memory", () => {
  const rows = Array.from({ length: 20_000 }, (_, id) => ({ id }));
  const lua = createContext(LuaLanguage, { maxMemory: MB / 4 }).set("rows", rows);
  expect(
    lua.eval("local sum = 0 for _, row in ipairs(rows) do sum = sum + #{ row.id } end return sum"),
  ).toBe(20_000);
});

test("with no option, a guest that allocates without end leaves its host alive", () => {
  const script = `
    const { createContext } = require("perigord");
    const lua = createContext(require("perigord-lua").LuaLanguage);
    for (const item of ["t[i] = {}", "t = { t }", "t[i] = true", "t['k' .. i] = i", "s = s .. i",
      "local f = t t = function() return f end", "t[i] = (i .. ('x'):rep(1e6)):upper()"]) {
      try {
        lua.eval("pcall(function() local t, s = {}, '' for i = 1, 1e12 do " + item + " end end)");
      } catch (error) {
        console.log(error.name, error.message);
      }
    }`;
  const options = { cwd: join(__dirname, "../.."), encoding: "utf8" } as const;
  const { stdout } = spawnSync(
    process.execPath,
    ["--max-old-space-size=64", "-e", script],
    options,
  );
  expect(stdout).toBe("LimitError Resource exhausted: Out of memory\n".repeat(7));
});

test("a guest stays bounded after it has used a view of another", () => {
  const other = createContext(LuaLanguage, { values: "live" }).eval("return { x = 1 }");
  const lua = createContext(LuaLanguage, { maxMemory: MB }).set("other", other);
  const text = "local t = { other.x, other.y } for i = 1, 1e5 do t[i] = {} end";
  expect(errorOf(() => lua.eval(text))).toBeInstanceOf(LimitError);
});
