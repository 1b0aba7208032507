/** What the programs under `programs/library` cannot show: code quality, limits and the process. */
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Context, MODES, Source } from "perigord";
import { testProgram } from "perigord/testing";
import { LuaLanguage } from "../src";
import { oracle, testWithOracle } from "./oracle";

test.each([
  "math.floor(x) + math.ceil(x) + math.abs(x) + math.sqrt(x) + math.fmod(x, 3)",
  "math.min(x, 2, 3) + math.max(x, 2) + math.modf(x) + math.random(10)",
  "bit.band(bit.bxor(x, 5), bit.rshift(x, 1), bit.rol(x, 3)) + bit.bnot(x)",
])("%s compiles to no call and no allocation", (expression) => {
  const program = `local function f(x) return ${expression} end for i = 1, 9 do f(i) end`;
  expect(testProgram(LuaLanguage, program).assertOptimized("f")).toContain("return");
});

testWithOracle("random edits and sorts of lists do what they do in lua5.1", () => {
  const program = `
    local makers = { tostring, function(n) return n end, function(n) return n / 4 end }
    for round = 1, 45, 4 do
      local list, make = {}, makers[round % 3 + 1]
      for _ = 1, round * 6 do
        local action = math.random(5)
        if action == 1 then table.remove(list, math.random(0, #list + 1))
        elseif action == 2 then table.insert(list, make(math.random(50)))
        else table.insert(list, math.random(#list + 1), make(math.random(50))) end
      end
      print(table.concat(list, " "))
      print(pcall(table.sort, list, function(a, b) return a % 7 < b % 7 end), table.concat(list, " "))
      table.sort(list)
      print(table.concat(list, " ", math.random(#list)))
      print(pcall(table.sort, list, function() return math.random(3) > 1 end))
      print(list[0], unpack(list, 1, round * 6))
    end`;
  const expected = oracle(program);
  for (const mode of MODES) expect(testProgram(LuaLanguage, program).run(mode)).toBe(expected);
});

test.each([
  "table.insert(list, -2 ^ 40, 1)",
  "table.sort(list)",
  "table.concat(list, ('-'):rep(1000))",
  "io.read('*a')",
])("a limit stops %s", (statement) => {
  const io = { read: () => "endless input ".repeat(100) };
  const context = new Context(LuaLanguage, { maxSteps: 3000, io, grant: ["io"] });
  const list = Array.from({ length: 5000 }, (_, index) => (index * 37) % 101);
  context.language.globals.set("list", context.language.newList(list));
  expect(() => context.eval(new Source("test", statement))).toThrow(/steps/);
});

describe("bin/lua", () => {
  let folder = "";
  beforeAll(() => void (folder = mkdtempSync(join(tmpdir(), "lua é "))));
  afterAll(() => rmSync(folder, { recursive: true }));

  function lua(program: string, args: string[] = [], input = "", env = {}) {
    writeFileSync(join(folder, "main.lua"), program);
    const command = [join(__dirname, "../bin/lua"), "--strict", "main.lua", ...args];
    const options = { cwd: folder, input, env: { ...process.env, ...env } };
    const { status, stdout, stderr } = spawnSync(process.execPath, command, options);
    return { status, stdout: stdout.toString(), stderr: stderr.toString() };
  }

  test("gives a script its arguments, input and environment, and flushes files at os.exit", () => {
    mkdirSync(join(folder, "lib/deep"), { recursive: true });
    writeFileSync(join(folder, "lib/deep/init.lua"), "\ufeffreturn 'module'\r\n");
    writeFileSync(join(folder, "native.so"), "");
    const program = `
      print(#arg, arg[-1], arg[0], ...)
      print(io.read("*n", "*l", 3))
      io.write(require("deep"), " ", os.date("%H:%M %z", 1720000000), " ", #os.getenv("WORD"), "\\n")
      print(os.time({ year = 2024, month = 7, day = 3, isdst = false }), os.date("*t", 1720000000).isdst)
      io.stderr:write(select(2, pcall(require, "native")))
      io.open(arg[2], "w"):write("never closed")
      os.exit(3)`;
    const env = { LUA_PATH: `${folder}/lib/?/init.lua;;`, TZ: "Europe/Paris", WORD: "é" };
    expect(lua(program, ["--help", "café"], " 12.5 rest\r\nabcd", env)).toEqual({
      status: 3,
      stdout:
        "2\t--strict\tmain.lua\t--help\tcafé\n12.5\t rest\r\tabc\n" +
        "module 11:46 +0200 2\n1720004400\ttrue\n",
      stderr:
        "error loading module 'native' from file './native.so':\n\tC modules are not supported",
    });
    expect(readFileSync(join(folder, "café"), "utf8")).toBe("never closed");
  });

  test("flushes files after an error", () => {
    expect(lua(`io.output("log") io.write("last words") error("bad")`).status).toBe(1);
    expect(readFileSync(join(folder, "log"), "utf8")).toBe("last words");
  });
});

test("a variable that was loaded as a constant is not assigned in silence", () => {
  const context = new Context(LuaLanguage);
  const run = (text) => context.eval(new Source("x", text));
  run("local n = 1 function early() return n end");
  expect(run("return select(2, debug.getupvalue(early, 1))")).toBe(1);
  expect(() => run("debug.setupvalue(early, 1, 2)")).toThrow("cannot assign 'n'");
  run("local n = 1 function late() return n end");
  expect(run("debug.setupvalue(late, 1, 2) return late() + early()")).toBe(3);
});

test("assertOptimized judges one run, in which each global function is defined once", () => {
  const program = `assert(not defined) defined = true
    function square(x) return x * x end
    function f(x) return square(x) + 1 end
    for i = 1, 50 do f(i) end`;
  expect(testProgram(LuaLanguage, program).assertOptimized("f")).toMatch(/(v\d+) \* \1/);
});
