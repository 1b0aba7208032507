import { frameKeepingProjects, lookupFunction, type StoredModule, VERSION } from "perigord/ir";
import { registerIr } from "perigord/runtime/internal";

function register(module: Partial<StoredModule>, version = VERSION) {
  const empty = {
    capturesFrames: false,
    reopenedFields: [],
    classes: [],
    functions: [],
    inner: {},
  };
  registerIr({ version, load: () => ({ ...empty, ...module }) });
}

const returning = (operand: string) => `function "f" parameters 0 registers 1\nreturn ${operand}`;

test("finds a module that is registered late, and decodes a function once, when asked", () => {
  const f = () => {};
  const value = jest.fn(() => "linked");
  expect(lookupFunction(f)).toBeUndefined();
  register({
    bindings: { f: () => f, value },
    functions: [{ binding: "f", file: "a.ts", code: returning("$value") }],
  });
  expect(frameKeepingProjects()).toEqual([]);
  expect(value).not.toHaveBeenCalled();
  expect(lookupFunction(f)).toMatchObject({ ir: { file: "a.ts", constants: ["linked"] } });
  expect(lookupFunction(f)).toBe(lookupFunction(f));
});

test("waits for the bindings of a module that is still loading", () => {
  const f = () => {};
  const exports: Record<string, unknown> = {};
  register({
    bindings: { f: () => exports.f, late: () => exports.late },
    functions: [{ binding: "f", file: "a.ts", code: returning("$late") }],
  });
  expect(lookupFunction(f)).toBeUndefined();
  exports.f = f;
  expect(lookupFunction(f)).toEqual({ reason: "late has no value yet", deliberate: false });
  exports.late = 5;
  expect(lookupFunction(f)).toMatchObject({ ir: { constants: [5] } });
});

test("does not take a method's IR for that of a wrapper in its place", () => {
  class A {
    kept() {}
    wrapped() {}
  }
  jest.spyOn(A.prototype, "wrapped");
  const members = { kept: returning("1"), wrapped: returning("2") };
  register({ bindings: { A: () => A }, classes: [{ binding: "A", file: "a.ts", members }] });
  expect(lookupFunction(A.prototype.kept)).toHaveProperty("ir");
  expect(lookupFunction(A.prototype.wrapped)).toBeUndefined();
});

test("one module that captures frames is enough", () => {
  register({ capturesFrames: true });
  register({ capturesFrames: false });
  expect(frameKeepingProjects()).toHaveLength(1);
});

// Last, since a module stays registered.
test("refuses the IR of another version, every time", () => {
  register({}, "0.0.1");
  expect(() => lookupFunction(Math.max)).toThrow(/0\.0\.1.*`perigord generate`/);
  expect(() => frameKeepingProjects()).toThrow(/`perigord generate`/);
});
