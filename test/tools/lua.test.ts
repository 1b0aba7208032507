import { join } from "node:path";
import { once } from "node:events";
import { randomProgram } from "../../examples/lua/test/support/random/program";
import { testCommonTools } from "./common";
import { Editor, folder, read, run, write } from "./harness";

const LUA = join(__dirname, "../../examples/lua/bin/lua");

testCommonTools({
  executable: LUA,
  program: [
    "local function square(x)",
    "  local y = x * x",
    "  return y",
    "end",
    "local function sum(n) local total, i = 0, 0",
    "  while i < n do",
    "    total = total + square(i)",
    "    i = i + 1",
    "  end",
    "  return total",
    "end",
    "function unused()",
    "  return 1",
    "end",
    "",
    "print(sum(LIMIT))",
  ],
  main: "main chunk",
  condition: "x == 7999 and 0",
  failure: "local y = x * {}",
  session: [
    "local function twice(x)",
    "  return x + x",
    "end",
    "local a = 20",
    "a * )",
    '"b" * a',
    "twice(a) + 2",
  ],
});

const lua = (name: string, ...lines: string[]) => write(name, lines.join("\n"));

test("the REPL takes expressions and statements, and its outermost locals last", () => {
  const input = [
    ["local n, none = 0; local empty local function count() n = n + 1 end", ""],
    ["count() count()", ""],
    ["n, empty, -0.5", "2\tnil\t-0.5\n"],
    ["=[[é\n\t]] ..\n'\\0'", '"é\\n\\t\\000"\n'],
    ["do local hidden = 1 end return hidden", "nil\n"],
    ["io.read()\nfor the guest", '"for the guest"\n'],
    ["{10, x = {}} -- a table", "table: @ {[1] = 10, x = table: @ {}}\n"],
    ["error({})", ""],
    ["print(n)", "2\n"],
  ];
  const { stdout, stderr } = run(LUA, [], input.map(([typed]) => typed).join("\n"));
  expect(stdout.replace(/0x\w+/g, "@")).toBe(input.map(([, shown]) => shown).join(""));
  expect(stderr).toMatch(/^lua: \(error object is not a string\)\n/);
});

test("coverage has each file once, with its branches' lines and without its comments", () => {
  lua(
    "módulo.lua",
    "-- A comment.",
    "local n = 0",
    "repeat n = n + 1",
    "until n == 3",
    "if n == 1 then",
    "  n = 0",
    "elseif n == 3 then",
    "  return function() end, function() end",
    "end",
  );
  const path = lua(
    "main.lua",
    'require("módulo")()',
    'dofile("módulo.lua")',
    'loadstring("os.exit(4)")()',
  );
  expect(run(LUA, ["--coverage", path, "--coverage"]).status).toBe(4);
  const records = read("lcov.info").split("end_of_record\n");
  expect(records).toHaveLength(3);
  expect(records[1].match(/^(SF|FNDA|DA):.*/gm)).toEqual([
    `SF:${join(folder, "módulo.lua")}`,
    ...["FNDA:2,main chunk", "FNDA:1,anonymous function", "FNDA:0,anonymous function#2"],
    ...["DA:2,2", "DA:3,6", "DA:4,6", "DA:5,2", "DA:6,0", "DA:7,2", "DA:8,2"],
  ]);
});

test("a profile's stacks survive caught errors and endless tail calls", () => {
  const path = lua(
    "main.lua",
    "local function fail() error() end",
    "local function chain(n) if n > 0 then return chain(n - 1) end end",
    "local function work() local clock = os.clock() while os.clock() < clock + 0.3 do end end",
    "for i = 1, 3000 do pcall(fail) end chain(100000)",
    "work()",
  );
  const { stderr } = run(LUA, ["--profile", path]);
  const { nodes } = JSON.parse(read("profile.cpuprofile"));
  const named = (name) => nodes.filter(({ callFrame }) => callFrame.functionName === name);
  expect(named("work")).toHaveLength(1);
  expect(named("main chunk")[0].children).toContain(named("work")[0].id);
  expect(named("work")[0].positionTicks).toEqual([{ line: 3, ticks: named("work")[0].hitCount }]);
  expect(stderr).toMatch(/100\.0% {2}main chunk/);
});

test("the debugger stops in a module, and changes what closures have captured", async () => {
  const module = lua(
    "counter.lua",
    "local step, name = 1, 'é'",
    "return function(...)",
    "  local shadowed = 1; do local shadowed = nil",
    "    print(name, step, shadowed) end",
    "  local later = ...",
    "end",
  );
  const program = lua(
    "main.lua",
    "local show = require('counter')",
    "pcall(error) pcall(show, arg[1], nil)",
    "show()",
  );
  const editor = await new Editor(LUA).open({ program, args: ["ü"], cwd: folder });
  expect(await editor.breakAt(module, { line: 4, condition: "..." })).toMatchObject([
    { verified: true },
  ]);
  expect(await editor.stopAfter("configurationDone")).toBe(
    "breakpoint anonymous function:4 main chunk:2",
  );
  expect(await editor.locals()).toEqual({
    shadowed: "nil",
    "...": expect.stringContaining('{[1] = "ü", n = 2}'),
  });
  expect(await editor.valuesIn(await editor.scope("Upvalues"))).toEqual({ name: '"é"', step: "1" });
  expect(await editor.valuesIn(await editor.scope("Globals"))).toMatchObject({
    _VERSION: '"Lua 5.1"',
  });
  expect((await editor.evaluate("select('#', ...), #name")).result).toBe("2, 2");
  await editor.evaluate("local name = 5; step, shadowed = step + name, true");
  expect(await editor.exitAfter("continue")).toBe(0);
  expect(editor.printed.stdout).toBe("é\t6\ttrue\né\t6\tnil\n");
});

test("an evaluation sees its frame's environment, also after an error in a builtin's callback", async () => {
  const program = lua(
    "main.lua",
    "local function compare(a, b)",
    "  return a.missing.field < limit",
    "end",
    "setfenv(compare, { limit = 7 })",
    "table.sort({ {}, {} }, compare)",
  );
  const editor = await new Editor(LUA).open({ program });
  expect(await editor.stopAfter("configurationDone")).toBe("exception compare:2 main chunk:5");
  expect((await editor.evaluate("limit, print, a == b")).result).toBe("7, nil, false");
  expect((await editor.evaluate("limit", 1)).result).toBe("nil");
});

test("endless recursion overflows early under the tools, and can be looked at", async () => {
  const program = lua(
    "main.lua",
    "local function down(n)",
    "  depth = n",
    "  return 1 + down(n + 1)",
    "end",
    "print(pcall(down, 1) or depth)",
  );
  const { stdout, stderr } = run(LUA, ["--profile", program]);
  expect(stderr).toMatch(/% {2}down/);
  expect(Number(stdout)).toBeGreaterThan(19_900);
  expect(Number(stdout)).toBeLessThan(100_000);
  const editor = await new Editor(LUA).open({
    program: lua("main.lua", "function down(n) return 1 + down(n + 1) end down(1)"),
  });
  expect(await editor.stopAfter("configurationDone")).toMatch(/^exception down:1 down:1/);
  expect((await editor.evaluate("n > 19900", 1)).result).toBe("true");
});

test("a walk through a random program sees the same, interpreted or compiled", async () => {
  const seed = 5;
  const text = randomProgram(seed);
  const program = write("random.lua", text);
  const moves = ["next", "continue", "stepIn", "continue", "stepOut", "continue", "stepIn"];
  const walk = async (mode: string) => {
    const editor = await new Editor(LUA, ["--dap", "--strict", mode]).open({ program });
    const lines = text.split("\n").map((_, index) => index + 1);
    // Most breakpoints stop only now and then, so that the code around them gets compiled.
    const condition = "hits = (hits or 0) + 1 return hits % 17 == 0";
    await editor.breakAt(
      program,
      ...lines.filter((line) => line % 7 === seed % 7).map((line) => ({ line, condition })),
    );
    const ended = once(editor, "exited").then(() => undefined);
    const seen = [];
    for (
      let move = "configurationDone";
      seen.length < 30;
      move = moves[seen.length % moves.length]
    ) {
      const stop = await Promise.race([editor.stopAfter(move), ended]);
      if (stop === undefined) break;
      const levels = (await editor.frames()).slice(0, 2);
      seen.push([stop, await Promise.all(levels.map((_, level) => editor.locals(level)))]);
    }
    return { seen, printed: editor.printed };
  };
  const interpreted = await walk("--no-compile");
  expect(interpreted.seen.length).toBeGreaterThan(5);
  expect(await walk("--deopt-stress")).toEqual(interpreted);
});

test("traces show names of bytes as text", () => {
  const path = write("é.lua", 'local t = {} t["é"] = function() end for _ = 1, 9 do t["é"]() end');
  const { stderr } = run(LUA, ["--compile-immediately", "--trace=compilation", path]);
  expect(stderr).toMatch(/inlined at .*é\.lua.*: é$/m);
});

test("a breakpoint's column counts UTF-16 units, not bytes", async () => {
  const line = `local s = "${"é".repeat(16)}"; s = 1; s = 2; s = 3`;
  const [path, column] = [write("columns.lua", line), line.indexOf("s = 3") + 1];
  const editor = await new Editor(LUA).open({ program: path });
  await editor.setBreakpointsRequest({ source: { path }, breakpoints: [{ line: 1, column }] });
  await editor.stopAfter("configurationDone");
  expect([(await editor.frames())[0].column, await editor.locals()]).toEqual([column, { s: "2" }]);
});

test("-l and -e run in their order before FILE, and - is standard input", () => {
  lua("greeting.lua", 'print("loaded", x) return {}');
  const args = ["-e", "x = 'é'", "-lgreeting", "-e", "print(#x, ...)", "-", "a", "-e"];
  expect(run(LUA, args, "print(x, arg[0], ...)")).toEqual({
    stdout: "loaded\té\n2\né\t-\ta\t-e\n",
    stderr: "",
    status: 0,
  });
});

test("-e stands in for FILE, -l does not, and an error in either ends the run", () => {
  expect(run(LUA, ["-e", "print(1)"], "print(2)").stdout).toBe("1\n");
  expect(run(LUA, ["-l", "math"], "print(2)").stdout).toBe("2\n");
  expect(run(LUA, ["-e", "error('no')", "-"], "print(2)")).toMatchObject({
    stdout: "",
    stderr: expect.stringContaining("lua: (command line):1: no"),
    status: 1,
  });
});

test("the debugger stops in a coroutine, above its resumer", async () => {
  const program = lua(
    "main.lua",
    "local function produce(item)",
    "  local reply = coroutine.yield(item)",
    "  print(reply)",
    "end",
    "local next = coroutine.wrap(produce)",
    "local got = next('tea')",
    "next(got .. '!')",
  );
  const editor = await new Editor(LUA).open({ program });
  await editor.breakAt(program, { line: 2 }, { line: 3 });
  expect(await editor.stopAfter("configurationDone")).toBe("breakpoint produce:2 main chunk:6");
  expect(await editor.stopAfter("continue")).toBe("breakpoint produce:3 main chunk:7");
  expect(await editor.locals()).toEqual({ item: '"tea"', reply: '"tea!"' });
  expect(await editor.locals(1)).toMatchObject({ got: '"tea"' });
  await editor.evaluate("reply = 'milk'");
  expect(await editor.exitAfter("continue")).toBe(0);
  expect(editor.printed.stdout).toBe("milk\n");
});

test("a profile counts a coroutine only while it runs", () => {
  const path = lua(
    "main.lua",
    "local function work() local clock = os.clock() while os.clock() < clock + 0.05 do end end",
    "local function produce() while true do work() coroutine.yield() end end",
    "local next = coroutine.wrap(produce)",
    "for i = 1, 3 do next() work() end",
  );
  run(LUA, ["--profile", path]);
  const { nodes } = JSON.parse(read("profile.cpuprofile"));
  const callers = nodes.filter(({ children }) =>
    children.some((id) => nodes.find((node) => node.id === id).callFrame.functionName === "work"),
  );
  expect(callers.map(({ callFrame }) => callFrame.functionName).sort()).toEqual([
    "main chunk",
    "produce",
  ]);
});
