/** Programs that are ended early lose nothing, and a timeout ends every kind of wait. */
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { folder, read, write } from "./harness";

const LUA = join(__dirname, "../../examples/lua/bin/lua");
const SL = join(__dirname, "../../examples/simple-lang/bin/sl");
const LOG = `local log = io.open("log", "w") for i = 1, 1000 do log:write(i, "\\n") end print("ready")`;
const LINES = Array.from({ length: 1000 }, (_, index) => `${index + 1}\n`).join("");

/** Starts a program whose input stays open. */
function start(executable, text, ...flags) {
  const child = spawn(executable, [...flags, write("program", text)], { cwd: folder });
  let stderr = "";
  child.stderr.on("data", (data) => (stderr += data));
  child.on("exit", () => child.stdout.resume());
  const ending = once(child, "close").then(([status, signal]) => ({ status, signal, stderr }));
  return { child, ending, ready: () => once(child.stdout, "readable") };
}

test.each([
  ["SIGINT", "while true do end"],
  ["SIGTERM", "io.read()"],
  ["SIGHUP", "while true do print(('x'):rep(99)) end"],
] as const)("a file is complete after %s in `%s`", async (signal, rest) => {
  const { child, ending, ready } = start(LUA, `${LOG} ${rest}`);
  await ready();
  child.kill(signal);
  expect([await ending, read("log")]).toEqual([{ status: null, signal, stderr: "" }, LINES]);
});

test("a file is complete after the reader of the output has gone", async () => {
  const { child, ending, ready } = start(LUA, `${LOG} while true do print(1) end`);
  await ready();
  child.stdout.destroy();
  expect([(await ending).status, read("log")]).toEqual([0, LINES]);
});

test("a report is written after a signal", async () => {
  const { child, ending, ready } = start(LUA, `${LOG}\nwhile true do end`, "--coverage=a.info");
  await ready();
  child.kill("SIGINT");
  expect([(await ending).signal, read("log")]).toEqual(["SIGINT", LINES]);
  expect(read("a.info")).toContain("DA:1,1000");
});

test.each(
  [
    [LUA, "io.read()"],
    [LUA, "pcall(os.execute, 'sleep 600; sleep 600')"],
    [LUA, "io.popen('sleep 600'):read()"],
    [LUA, "io.open('pipe'):read()"],
    [LUA, "io.open('pipe', 'w')"],
    [SL, "function main() { readln(); }"],
  ].map(([executable, text]) => [text, executable]),
)("a timeout stops `%s`", async (text, executable) => {
  execFileSync("sh", ["-c", "test -p pipe || mkfifo pipe"], { cwd: folder });
  expect(await start(executable, text, "--timeout=200").ending).toEqual({
    status: 1,
    signal: null,
    stderr: expect.stringMatching(/^Stopped at .*program:1:\d+: the time limit of 200 ms/),
  });
});

test("input and commands pass unchanged under a timeout", async () => {
  const text = `io.open("log", "w"):write(#io.read("*a"), " ", io.popen("printf '\\233'"):read():byte())`;
  const { child, ending } = start(LUA, text, "--timeout=600000");
  child.stdin.end("x".repeat(300_000));
  expect([(await ending).status, read("log")]).toEqual([0, "300000 233"]);
});
