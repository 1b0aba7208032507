import { ComparisonTable, execute, inTurns, median, peakOf, TooSlow } from "perigord/bench";

test("rivals take turns, and each gets its own results", () => {
  let clock = 0;
  expect(inTurns(["a", "b"], 2, (rival) => rival + clock++)).toEqual([
    ["a0", "a2"],
    ["b1", "b3"],
  ]);
});

test("medians and peaks", () => {
  expect([median([10, 2, 9]), median([10, 2, 9, 1])]).toEqual([9, 5.5]);
  expect(peakOf([90, 80, 70, 60, 2, 4])).toBe(3);
});

test("a command that fails or runs too long throws", () => {
  const node = (script) => [process.execPath, "-e", script];
  expect(() => execute(node("console.error('why'); process.exit(3)"))).toThrow("why");
  expect(() => execute(node("for (;;);"), { limitSeconds: 0.1 })).toThrow(TooSlow);
});

test("a mean leaves out failed runs, and says so", () => {
  const log = jest.spyOn(console, "log").mockImplementation();
  const table = new ComparisonTable("Title.", ["a", "b"]);
  table.addRow("one", [100, 200, 50]);
  table.addRow("two", [1000, 8000, undefined]);
  table.finish();
  const rows = log.mock.calls.slice(-3).map(([row]) => row.replace(/ +/g, " "));
  log.mockRestore();
  expect(rows).toEqual([
    "| one | 100 | 200 | 2.00 | 50.0 | 0.500 |",
    "| two | 1000 | 8000 | 8.00 | - | - |",
    "| geometric mean | | | 4.00 | 1 of 2 | 0.500 |",
  ]);
});
