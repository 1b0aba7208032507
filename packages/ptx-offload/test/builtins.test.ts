import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { defineBuiltin, signature } from "perigord/runtime";
import ts from "typescript";
import { useFolder } from "../../../test/support/folder";
import { describeWith } from "../../../test/support/programs";
import { isWhole } from "../src/builtins/ranges";
import { rangeOfCall, STANDARD_BUILTINS } from "../src/builtins/table";
import { Device } from "../src/device/device";
import { overloadChecks } from "../src/diagnosis/overload-checks";
import { builtinDeclarations, builtinReference } from "../src/diagnosis/reference";
import { emitPtx } from "../src/ptx/emit-ptx";
import { Threads } from "../src/threads/threads";
import { InterpretingDriver } from "./support/interpreting-driver";
import { assemble } from "./support/tools";

const CHECKS = overloadChecks();
const threads = new Threads();

test.each(CHECKS)("$title", ({ run }) => {
  const device = new Device(new InterpretingDriver());
  expect([run(device), device.failure, run(threads)]).toEqual([undefined, undefined, undefined]);
});

describeWith("ptxas", "ptxas", () => {
  const folder = useFolder();

  test("accepts every overload", () => {
    for (const { program } of CHECKS) assemble(emitPtx(program), folder());
  });

  test("but not an illegal instruction", () => {
    const ptx = emitPtx(CHECKS.find(({ title }) => title.startsWith("/"))!.program);
    expect(() => assemble(ptx.replace("div.rn", "rem"), folder())).toThrow(/rem/);
  });
});

test.each(STANDARD_BUILTINS.filter(({ range }) => range))(
  "the ranges of $name hold its results",
  (builtin) => {
    const { parameters } = builtin.overloads.at(-1)!;
    const wide =
      parameters[0] === "i32" ? fc.integer() : fc.oneof(fc.integer(), fc.maxSafeInteger());
    const number =
      parameters[0] === "bool" ? fc.nat(1) : fc.oneof(fc.integer({ min: -4, max: 4 }), wide);
    const operand = fc.tuple(number, number, number).map((three) => three.sort((a, b) => a - b));
    const property = fc.property(fc.tuple(...parameters.map(() => operand)), (operands) => {
      const range = rangeOfCall(
        builtin,
        operands.map(([min, value, max]) => ({ min, max, excludesZero: value % 2 !== 0 })),
      );
      const result = Number(
        Reflect.apply(
          builtin.host,
          undefined,
          operands.map(([, value]) => value),
        ),
      );
      if (!isWhole(range)) return true;
      const isRightZero = !Object.is(result, -0) || range.mayBeNegativeZero === true;
      return Number.isInteger(result) && result >= range.min && result <= range.max && isRightZero;
    });
    fc.assert(property, { seed: 1, numRuns: 400 });
  },
);

test("the reference page is that of the table", () => {
  const cells = (text) =>
    text.match(/^\|.*/gm).map((row) => row.replace(/ +/g, " ").replace(/-{3,}/g, "---"));
  const page = readFileSync(join(__dirname, "../../../docs/builtins.md"), "utf8");
  expect(cells(page.slice(page.indexOf("## Standard builtins")))).toEqual(
    cells(builtinReference(STANDARD_BUILTINS)),
  );
});

test("the declarations have one signature for each overload", () => {
  const text = builtinDeclarations(STANDARD_BUILTINS);
  expect(text).toContain('"min"(a: i64, b: i64): i64;');
  const declared = ts
    .createSourceFile("builtins.d.ts", text, ts.ScriptTarget.Latest)
    .statements.find(ts.isInterfaceDeclaration)!;
  expect(declared.members.filter(ts.isMethodSignature)).toHaveLength(
    STANDARD_BUILTINS.flatMap(({ overloads }) => overloads).length,
  );
});

describe("a language's records", () => {
  const twice = {
    name: "twice",
    summary: "",
    overloads: signature("(f64) -> f64"),
    host: (x) => x + x,
    ptx: "add.rn.f64 $r, $a, $a",
  };

  test("generic types expand in lockstep", () => {
    expect(signature("(T, U) -> T", { T: ["i32", "f64"], U: ["bool", "i64"] })).toEqual([
      { parameters: ["i32", "bool"], result: "i32" },
      { parameters: ["f64", "i64"], result: "f64" },
    ]);
  });

  test.each<[string, object, string]>([
    ["T, T", {}, "is not like"],
    ["(T) -> f16", { T: ["f64"] }, "unknown type f16"],
    ["(T, U) -> T", { T: ["f64"], U: ["i32", "i64"] }, "same number of types"],
    ["(f64) -> T", { T: ["f64"] }, "no parameter of type T"],
  ])("the signature %s is refused", (text, generics, problem) => {
    expect(() => signature(text, generics as never)).toThrow(problem);
  });

  test.each<[object, string]>([
    [{ overloads: [...twice.overloads, ...twice.overloads] }, "two overloads for (f64)"],
    [{ host: Math.atan2 }, "does not take (f64)"],
    [{ ptx: { i32: "mov.s32 $r, $a" } }, "no PTX for (f64)"],
    [{ ptx: "add.rn.f64 $r, $a, $b" }, "unknown placeholder $b"],
    [{ ptx: "neg.f64 $d0, $a" }, "does not set $r"],
  ])("a record with %j is refused", (change, problem) => {
    expect(() => defineBuiltin({ ...twice, ...change })).toThrow(problem);
  });

  test("a wrong lowering is found, and what a record needs is asked for", () => {
    defineBuiltin({ ...twice, ptx: "mul.rn.f64 $r, $a, $a" });
    expect(overloadChecks().at(-1)!.run(new Device(new InterpretingDriver()))).toBe(
      "(-0) gave 0, not -0",
    );
    defineBuiltin({ ...twice, host: (x) => 2 * x, requires: { version: 7.8, architecture: 90 } });
    const { program, run } = overloadChecks().at(-1)!;
    expect(emitPtx(program)).toContain(".version 7.8\n.target sm_90");
    expect(() => run(new Device(new InterpretingDriver()))).toThrow("a builtin needs sm_90");
  });
});
