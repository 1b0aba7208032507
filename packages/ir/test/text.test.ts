import fs from "node:fs";
import fc from "fast-check";
import { Link, NO_HANDLER, parseIr, printConstant, printIr, VERSION } from "perigord/ir";

const TEXT = `function "A.f" parameters 2 registers 4 rest inline
L0: loop L4 unroll @7
r3 = !== r1 0 :boolean
branch r3 L3 L4 unroll
L3: jump L0
L4: r3 = call $g undefined #inner &helper %merge !L6 @9
return r3
L6: r3 = catch
throw r3`;

test("printing gives back what was parsed", () => {
  expect(printIr(parseIr(TEXT, "a.ts"))).toBe(TEXT);
});

test("parses each field", () => {
  const ir = parseIr(TEXT, "a.ts");
  expect(ir).toMatchObject({ name: "A.f", parameterCount: 2, hasRest: true, alwaysInline: true });
  expect(ir.code[1]).toMatchObject({
    opcode: "operator",
    operator: "!==",
    type: "boolean",
    line: 7,
  });
  expect(ir.code[2]).toMatchObject({ target: 3, otherwise: 4, unroll: true, handler: NO_HANDLER });
  expect(ir.code[4]).toMatchObject({ opcode: "call", result: 3, handler: 6, line: 9 });
  expect(ir.constants[~ir.code[4].operands[0]]).toEqual(new Link("binding", "g"));
});

test("every literal survives the text form", () => {
  const awkward = fc.constantFrom("L1:", "r1", "a b", '"', "\\", "\n", "\u2028", "\ud800", -0, NaN);
  const literal = fc.oneof(
    awkward,
    fc.string({ unit: "binary" }),
    fc.double(),
    fc.bigInt(),
    fc.falsy(),
  );
  fc.assert(
    fc.property(fc.array(literal), (values) => {
      const header = 'function "f" parameters 0 registers 2';
      const ir = parseIr(`${header}\nr1 = array ${values.map(printConstant).join(" ")}`, "a.ts");
      expect(ir.code[0].operands.map((operand) => ir.constants[~operand])).toEqual(values);
    }),
    { seed: 1 },
  );
});

test.each(["r1 = frobnicate r0", "jump L9", "return what"])("refuses %s", (line) => {
  expect(() => parseIr(`function "f" parameters 0 registers 2\n${line}`, "a.ts")).toThrow(
    /IR of a\.ts is malformed.*perigord generate/,
  );
});

test("the version is the package's", () => {
  const manifest = fs.readFileSync(`${__dirname}/../../../package.json`, "utf8");
  expect(VERSION).toBe(JSON.parse(manifest).version);
});
