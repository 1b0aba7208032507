import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Context, GuestException, Language, RootNode, Source } from "perigord/runtime";
import { Dump } from "../src/reports/dump";
import { describeGuestError } from "../src/reports/guest-error";
import { traceEvent } from "../src/reports/trace";

const source = new Source("a.txt", "first\r\n\tx = bad(1);\r\n");

class FailingRoot extends RootNode {
  execute() {
    throw new GuestException("It failed", this);
  }
}

class TestLanguage extends Language {
  parse() {
    return rootNamed("f").getCallTarget();
  }
}

const context = new Context(TestLanguage);
const rootNamed = (name) => new FailingRoot(context, name).setSourceSection(source.section(12, 18));

function compilation(name, notes = []) {
  const unit = rootNamed(name).getCallTarget().unitFor(0);
  return {
    kind: "compilation",
    unit,
    javaScript: `// ${name}`,
    printGraph: () => `graph of ${name}`,
    milliseconds: 1.26,
    notes,
  } as const;
}

test("a compilation is traced with its notes, and only under its topic", () => {
  const event = compilation("f", [
    { kind: "call", message: "g", node: rootNamed("g"), hostLocation: "call.ts:7" },
  ]);
  expect(traceEvent(event, new Set(["compilation"]))).toEqual([
    "compile f at a.txt:2:6: 1.3 ms, 4 characters",
    "  call at a.txt:2:6 (call.ts:7): g",
  ]);
  expect(traceEvent(event, new Set(["deopt", "offload", "rewrites"]))).toEqual([]);
});

test("an offload is traced by function and line", () => {
  const event = { kind: "offload", loop: rootNamed("f"), message: "ran on gpu" } as const;
  expect(traceEvent(event, new Set(["offload"]))).toEqual(["offload f:2 ran on gpu"]);
});

test("dumps stay in their folder and never overwrite each other", () => {
  const directory = mkdtempSync(join(tmpdir(), "dump"));
  try {
    const dump = new Dump(directory);
    for (const name of ["f", "f", "F", "f.2", "../up", "$", "x".repeat(300)])
      dump.record(compilation(name));
    dump.record({ kind: "kernel", loop: rootNamed("f"), ptx: ".version" });
    expect(
      readdirSync(directory)
        .filter((name) => !name.endsWith(".graph"))
        .sort(),
    ).toEqual([
      "F.3.js",
      "anonymous.js",
      "f-2.js",
      "f-2.ptx",
      "f.2.js",
      "f.js",
      "up.js",
      `${"x".repeat(80)}.js`,
    ]);
    expect(readFileSync(join(directory, "up.js"), "utf8")).toBe("// ../up");
    expect(readFileSync(join(directory, "F.3.graph"), "utf8")).toBe("graph of F");
  } finally {
    rmSync(directory, { recursive: true });
  }
});

test("a terminal gets the source line and the guest stack", () => {
  expect.assertions(1);
  try {
    context.eval(source);
  } catch (error) {
    expect(describeGuestError(error).split("\n")).toEqual([
      "It failed",
      " 2 | \tx = bad(1);",
      "   | \t    ^^^^^^",
      "    at f (a.txt:2:6)",
    ]);
  }
});
