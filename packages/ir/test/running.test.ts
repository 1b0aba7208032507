import {
  liveRegisters,
  lookupFunction,
  makeClosure,
  parseIr,
  resumeAfter,
  resumeAt,
  verifyIr,
} from "perigord/ir";

function parse(body: string, header = "parameters 2 registers 6") {
  return parseIr(`function "f" ${header}\n${body}`, "a.ts");
}

/** Sums `r2(i)` for `i` below `r1`. If that throws, gives the sum so far and the exception. */
const SUM = parse(`r3 = move 0
  r4 = move 0
  Lhead: loop Lend
  r5 = < r4 r1
  branch r5 Lbody Lend
  Lbody: r5 = call r2 undefined r4 !Lcatch
  r3 = + r3 r5
  r4 = + r4 1
  jump Lhead
  Lend: return r3
  Lcatch: r5 = catch
  r5 = array r3 r5
  return r5`);
const CALL = 5;
const square = (value: number) => value * value;

describe("the evaluator", () => {
  const midway = () => [undefined, 4, square, 100, 2, undefined];

  test("resumes at an instruction", () => {
    expect(resumeAt(SUM, midway(), CALL)).toBe(100 + 4 + 9);
  });

  test("resumes after an instruction that gave a value, or threw", () => {
    expect(resumeAfter(SUM, midway(), CALL, false, 1000)).toBe(100 + 1000 + 9);
    expect(resumeAfter(SUM, midway(), CALL, true, "error")).toEqual([100, "error"]);
    expect(() => resumeAfter(SUM, midway(), CALL + 1, true, new Error("loose"))).toThrow("loose");
  });

  test("gives a closure its receiver, arguments and captured values", () => {
    const ir = parse("r5 = array r0 r1 r2 r3 r4\nreturn r5", "parameters 2 registers 6 rest");
    const closure = makeClosure(ir, ["captured"]);
    expect(closure.call("this", 1, 2, 3)).toEqual(["this", 1, [2, 3], "captured", undefined]);
    expect(lookupFunction(closure)).toEqual({ ir, captured: ["captured"] });
  });

  test("recurs 1,500 deep on the default stack", () => {
    const ir = parse(`branch r1 Lmore Ldone
      Lmore: r3 = - r1 1
      r3 = call r2 undefined r3 r2
      r1 = + r3 1
      Ldone: return r1`);
    const count = makeClosure(ir, []);
    expect(count(1500, count)).toBe(1500);
  });
});

describe("liveness", () => {
  const live = (ir: typeof SUM, position: number) =>
    [...liveRegisters(ir, position)].flatMap((isLive, register) => (isLive ? [register] : []));

  test("follows back edges", () => {
    expect(live(SUM, 0)).toEqual([0, 1, 2]);
    expect(live(SUM, 6)).toEqual([0, 1, 2, 3, 4, 5]);
    expect(live(SUM, 8)).toEqual([0, 1, 2, 3, 4]);
    expect(live(SUM, 9)).toEqual([0, 3]);
  });

  test("keeps the old value of a result for the handler", () => {
    const ir = parse("r1 = call r2 r0 !Lcatch\nreturn r1\nLcatch: r3 = catch\nreturn r1");
    expect(live(ir, 0)).toEqual([0, 1, 2]);
  });

  test("carries an outer loop's registers through an inner loop", () => {
    const ir = parse(`Louter: loop Lend
      r3 = call r1 r0
      Linner: loop Lnext
      branch r2 Lagain Lnext
      Lagain: jump Linner
      Lnext: jump Louter
      Lend: return r0`);
    expect(live(ir, 4)).toEqual([0, 1, 2]);
  });
});

describe("the verifier", () => {
  test("accepts structured code", () => {
    expect(verifyIr(SUM)).toEqual([]);
  });

  test.each([
    ["La: r1 = move 0\njump La", "goes backward"],
    ["La: loop Lb\nbranch r1 La Lb\nLb: return 0", "goes backward"],
    ["jump Lb\nLa: loop Lc\nLb: jump La\nLc: return 0", "enters a loop past its header"],
    ["loop Lb\nloop Lc\nreturn 0\nLb: return 0\nLc: return 0", "does not nest"],
    ["r1 = move 0", "control leaves the function"],
    ["r1 = move 0\nr1 = catch\nreturn 0", "runs into a handler"],
    ["throw 0 !La\nLa: return 0", "its handler is no catch"],
    ["branch r1 La La unroll\nLa: return 0", "is in no loop that unrolls"],
    ["return r6", "bad operands"],
  ])("refuses %j", (body, problem) => {
    expect(verifyIr(parse(body)).join()).toContain(problem);
  });
});
