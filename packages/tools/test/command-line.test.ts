import { parseCommandLine, UsageError } from "../src/launcher/command-line";

test("flags become settings", () => {
  const args =
    "--deopt-stress --seed=7 --strict --trace=deopt,offload --trace rewrites a.txt --dump=out";
  expect(parseCommandLine(args.split(" "))).toEqual({
    file: "a.txt",
    engine: { mode: "deopt-stress", offload: "auto", strict: true, seed: 7 },
    topics: new Set(["deopt", "offload", "rewrites"]),
    dumpDirectory: "out",
  });
});

test.each([
  ["--strict", "expected one FILE, but got 0"],
  ["a b", "expected one FILE, but got 2"],
  ["--no-compile --deopt-stress a", "--no-compile and --deopt-stress exclude each other"],
  ["--seed=1.5 a", 'not "1.5"'],
  ["--trace=all a", 'cannot trace "all"'],
  ["--fast a", "--fast"],
  ["a --dump", "--dump"],
])("%s is refused", (args, message) => {
  const parse = () => parseCommandLine(args.split(" "));
  expect(parse).toThrow(UsageError);
  expect(parse).toThrow(message);
});
