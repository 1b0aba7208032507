/** What a long-running program holds on to: memory, descriptors and time. */
import { execFileSync } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { createContext, LimitError } from "perigord";
import { LuaLanguage } from "../src";

const testOnLinux = existsSync("/proc/self/fd") ? test : test.skip;

testOnLinux("dropped files give their descriptors back", () => {
  const count = () => readdirSync("/proc/self/fd").length;
  const before = count();
  const lua = createContext(LuaLanguage, { grant: ["io"] }).set("path", __filename);
  lua.eval("for _ = 1, 1600 do assert(io.open(path)) assert(io.tmpfile()) end");
  expect(count() - before).toBeLessThanOrEqual(1000);
  lua.close();
  expect(count()).toBeLessThanOrEqual(before);
});

testOnLinux("a failure of a flush that the program did not ask for is reported by its next", () => {
  const lua = createContext(LuaLanguage, { grant: ["io"] }).set("path", __filename);
  const result = lua.eval(`local out = io.open("/dev/full", "w")
    out:write("precious")
    io.open(path):close()
    return select(2, out:close())`);
  expect(result).toBe("No space left on device");
});

test("a kept string does not keep what it was cut or joined from", () => {
  const cuts = [
    "text:sub(5, 40)",
    "text:match('%d+ x+')",
    "text:match('(%d+ x+)()')",
    "select(3, text:find('(%d+ x+)'))",
    "text:gmatch('%d+ x+')()",
    "(text:gsub(' y+', ''))",
    "('%.30s'):format(text)",
    "table.concat { text:sub(1, 20), text:sub(-20) }",
    "(function(s) while #s > 40 do s = s:sub(1, #s * 0.9) end return s end)(text)",
    "loadstring('return \"a string that is long enough\" --' .. text)()",
    "(function() file:seek('set') file:write(text:sub(1, 40), '\\n', text) file:seek('set') return file:read() end)()",
  ];
  // In a process of its own, which can run the collector. Each text has 60 KB, so 300 have 18 MB.
  const script = `
    const { LuaLanguage } = require("perigord-lua");
    const lua = require("perigord").createContext(LuaLanguage, { grant: ["io"], mode: "no-compile" });
    const used = () => (gc(), process.memoryUsage().heapUsed);
    const heavy = ${JSON.stringify(cuts)}.filter((cut) => {
      lua.eval("kept, file = {}, io.tmpfile()");
      const before = used();
      lua.eval(\`for i = 1, 300 do
        local text = i .. " " .. ("x"):rep(30) .. " " .. ("y"):rep(60000)
        kept[i] = \${cut}
      end\`);
      return used() - before > 5e6;
    });
    console.log(JSON.stringify(heavy));`;
  const options = { cwd: join(__dirname, ".."), encoding: "utf8" } as const;
  expect(execFileSync(process.execPath, ["--expose-gc", "-e", script], options)).toBe("[]\n");
});

describe("a timeout is noticed although steps get slower without bound", () => {
  afterEach(() => jest.restoreAllMocks());

  // A clock that advances with the work done makes this independent of the machine.
  test.each([
    "s = s .. s",
    "s = s:rep(2)",
    "s = ('%s%s'):format(s, s)",
    "s = table.concat { s, s }",
    "s = s:gsub('^.+', '%0%0')",
  ])("%s", (double) => {
    let looks = 0;
    const lua = createContext(LuaLanguage, { timeout: 1000, mode: "no-compile" });
    lua.eval(`s = "x" while #s < 2^24 do ${double} end`);
    jest.spyOn(performance, "now").mockImplementation(() => (looks++ < 100 ? 0 : 1e9));
    expect(() => lua.eval("steps = 0 while true do steps = steps + 1 end")).toThrow(LimitError);
    expect(lua.get("steps")).toBeLessThanOrEqual(100 * 10);
  });
});

test.each(["cache[i] = {}", "cache['k' .. i] = {}", "cache[{}] = i"])(
  "a weak cache loses its dead entries as it grows: %s",
  (store) => {
    const result = createContext(LuaLanguage, { strict: true }).eval(`
      local cache, kept = setmetatable({}, { __mode = "kv" }), {}
      cache[kept] = kept
      for i = 1, 1e5 do ${store} end
      local count = 0
      for _ in pairs(cache) do count = count + 1 end
      return { count < 4e4, cache[kept] == kept }`);
    expect(result).toEqual([true, true]);
  },
);

test("a weak cache does not count toward maxMemory, nor lose a value that is in use", () => {
  const text = `local known = setmetatable({}, { __mode = "v" })
    local function intern(n) local v = known[n] or { ("x"):rep(500) .. n } known[n] = v return v end
    for i = 1, 2e4 do assert(intern(-i) == intern(-i)) end return true`;
  expect(createContext(LuaLanguage, { maxMemory: 2 ** 20 }).eval(text)).toBe(true);
});
