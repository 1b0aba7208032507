import {
  ENGINE_FLAGS,
  engineOptions,
  parseCommandLine,
  UsageError,
} from "../src/launcher/command-line";

const flags = { ...ENGINE_FLAGS, dump: { value: "DIR", help: "" } };

function parse(line, takesArguments = false) {
  const { values, file, args } = parseCommandLine(line.split(" "), { flags, takesArguments });
  return { engine: engineOptions(values), dump: values.dump, file, args };
}

test("flags become settings", () => {
  expect(parse("--deopt-stress --seed=7 --strict a.txt --dump=out")).toEqual({
    engine: { mode: "deopt-stress", offload: "auto", strict: true, seed: 7, maxMemory: Infinity },
    dump: "out",
    file: "a.txt",
    args: [],
  });
});

test.each([
  ["--dump out a --strict -x b", "a", ["--strict", "-x", "b"]],
  ["--dump=out -- -a -- b", "-a", ["--", "b"]],
  ["--dump out", undefined, []],
])("in %s, flags end at FILE if the language takes arguments", (line, file, args) => {
  expect(parse(line, true)).toMatchObject({ engine: { strict: false }, dump: "out", file, args });
});

test.each([
  ["a b", "expected one FILE, but got 2"],
  ["--no-compile --deopt-stress a", "--no-compile and --deopt-stress exclude each other"],
  ["--seed=1.5 a", 'not "1.5"'],
  ["--offload=moon a", 'cannot offload to "moon"'],
  ["--fast a", "--fast"],
  ["a --dump", "--dump"],
])("%s is refused", (line, message) => {
  expect(() => parse(line)).toThrow(UsageError);
  expect(() => parse(line)).toThrow(message);
});
