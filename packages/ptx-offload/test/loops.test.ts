import type { Operator } from "perigord/compiler";
import { Offloaded, type Program, ramp, saxpy } from "./support/graphs";
import { InterpretingDriver } from "./support/interpreting-driver";
import { assemble, describeWith, useFolder } from "./support/tools";

const DISCARDED = expect.stringContaining("discarded");
const COLLIDES = "an iteration may use an element that another one writes";
const CARRIES = "a variable carries a value to the next iteration";

const twoRamps = () => [ramp(64), ramp(64)];

const matrixProduct: Program = (b, n, x, y, z) => {
  const at = (row: unknown, column: unknown) => b.checked(b.checked(row, "*", n), "+", column);
  return b.count(n, (i) =>
    b.count(n, (j) => {
      const [, sum] = b.loop(
        [0, 0],
        (k) => b.op(k, "<", n),
        (k, sum) => {
          const term = b.op(b.load(x, at(i, k)), "*", b.load(y, at(k, j)));
          return [b.checked(k, "+", 1), b.op(sum, "+", term)];
        },
      );
      b.store(z, at(i, j), sum);
    }),
  );
};

describe("bounds", () => {
  test.each<[number, Operator, number, number, number]>([
    [0, "<", 50, 1, 50],
    [3, "<=", 50, 1, 48],
    [1, "<", 50, 7, 7],
    [1, "<=", 50, 7, 8],
    [0, "<", 9.5, 1, 9],
    [63, ">=", 0, -1, 64],
    [63, ">", 0, -3, 21],
    [4, "!==", 40, 2, 18],
  ])("from %d while %s %d by %d", (start, operator, limit, step, count) => {
    const run = new Offloaded((b, n, y) => {
      const body = (i: unknown) => (b.store(y, i, i), [b.checked(i, "+", step)]);
      return b.loop([start], (i) => b.op(i, operator, n), body)[0];
    }).check(() => [limit, ramp(64)]);
    expect(run.messages).toEqual([expect.stringContaining(`ran on gpu: ${count} iterations`)]);
  });

  test("a negated test, with the counter on the right and ahead", () => {
    const run = new Offloaded((b, y) => {
      const body = (i: unknown) => (b.store(y, i, 0), [b.op(1, "+", i)]);
      return b.loop([0], (i) => b.op(b.op(10, "<=", b.op(i, "+", 2)), "!"), body)[0];
    }).check(() => [ramp(20)]);
    expect(run.messages).toEqual([expect.stringContaining("ran on gpu: 8 iterations")]);
  });

  test.each([0, 1, -5, NaN, "9", undefined])("a limit of %p launches nothing", (n) => {
    expect(new Offloaded(saxpy).check(() => [n, 2, ...twoRamps()]).messages).toEqual([]);
  });

  test("a short loop shows its kernel once, and a later long run still goes", () => {
    const driver = new InterpretingDriver();
    const run = new Offloaded(saxpy, driver, 50);
    for (const n of [10, 49, 49, 50, 10]) run.check(() => [n, 2.5, ...twoRamps()]);
    expect(run.outcomes).toEqual(["it has fewer than 50 iterations", "gpu"]);
    expect([run.kernels.length, driver.launches]).toEqual([1, 1]);
  });
});

describe("independence", () => {
  const shifted: Program = (b, x, y) =>
    b.count(63, (i) => b.store(y, b.op(i, "+", 1), b.op(b.load(x, i), "*", 2)));

  test.each<[string, Program, unknown]>([
    ["a shifted copy", shifted, "gpu"],
    [
      "pairs",
      (b, _x, y) =>
        b.count(32, (i) => {
          const even = b.checked(2, "*", i);
          b.store(y, even, b.load(y, b.op(even, "+", 1)));
        }),
      "gpu",
    ],
    [
      "a reversal",
      (b, x, y) => b.count(64, (i) => b.store(y, b.op(63, "-", i), b.load(x, i))),
      "gpu",
    ],
    [
      "a gather",
      (b, x, y) =>
        b.count(64, (i) => b.store(y, i, b.load(x, b.builtin(Math.floor, b.load(y, i))))),
      "gpu",
    ],
    [
      "a fractional index",
      (b, x, y) => b.count(64, (i) => b.store(y, i, b.load(x, b.load(y, i)))),
      DISCARDED,
    ],
    ["a recurrence", (b, _x, y) => shifted(b, y, y), COLLIDES],
    ["a shared element", (b, _x, y) => b.count(64, (i) => b.store(y, i, b.load(y, 9))), COLLIDES],
    [
      "a scatter",
      (b, x, y) => b.count(64, (i) => b.store(y, b.op(b.load(x, i), "|", 0), i)),
      "it cannot tell which elements an iteration uses",
    ],
    [
      "one place",
      (b, _x, y) => b.count(64, (i) => b.store(y, 0, i)),
      "its iterations write to the same place",
    ],
    [
      "rows that overlap",
      (b, _x, y) =>
        b.count(8, (i) => b.count(5, (j) => b.store(y, b.op(b.op(i, "*", 4), "+", j), i))),
      DISCARDED,
    ],
    [
      "a function without the same bits",
      (b, _x, y) => b.count(64, (i) => b.store(y, i, b.builtin(Math.exp, i))),
      'kernels have no "exp"',
    ],
  ])("%s", (_title, program, outcome) => {
    expect(new Offloaded(program).check(twoRamps).outcomes).toEqual([outcome]);
  });

  test("one array under two names", () => {
    const y = () => Array(2).fill(ramp(64));
    expect(new Offloaded(saxpy).check(() => [64, 2, ...y()]).outcomes).toEqual(["gpu"]);
    expect(new Offloaded(shifted).check(y).outcomes).toEqual([COLLIDES]);
  });

  test("two views of one buffer", () => {
    const views = (x = ramp(65)) => [64, 2, x, x.subarray(1)];
    const { outcomes } = new Offloaded(saxpy).check(views);
    expect(outcomes).toEqual(["two of its arrays share their memory"]);
  });

  test("a nest", () => {
    const run = new Offloaded(matrixProduct).check(() => [8, ...twoRamps(), ramp(64)]);
    expect(run.outcomes).toEqual(["gpu"]);
  });

  test("only the elements in use travel", () => {
    const { messages } = new Offloaded(saxpy).check(() => [10, 2, ...twoRamps()]);
    expect(messages).toEqual(["ran on gpu: 10 iterations, 160 bytes in, 72 bytes out"]);
  });
});

describe("variables read after the loop", () => {
  function keeping(update: (...args: Parameters<Program>) => unknown): Program {
    return (b, x, y) =>
      b.loop(
        [0, -1],
        (i) => b.op(i, "<", 64),
        (i, kept) => {
          b.store(y, i, 0);
          const next = update(b, kept, b.load(x, i));
          return [b.op(i, "+", 1), next];
        },
      )[1];
  }

  test.each<[string, Program, unknown]>([
    ["a temporary", (_b, _kept, x) => x, "gpu"],
    ["a sum", (b, kept, x) => b.op(kept, "+", x), CARRIES],
    ["a last match", (b, kept, x) => b.choose(b.op(x, "<", 5), ...[() => x, () => kept]), CARRIES],
    [
      "an exit in the last iteration",
      (b, kept, x) => (b.guard(b.op(x, "<", 22), kept), x),
      DISCARDED,
    ],
  ])("%s", (_title, update, outcome) => {
    expect(new Offloaded(keeping(update)).check(twoRamps).outcomes).toEqual([outcome]);
  });
});

test("a flag is harmless only while it has the value that the loop gives it", () => {
  const run = new Offloaded((b, initial, y) => {
    const body = (i: unknown, flag: unknown) => {
      b.store(y, i, i);
      return [b.op(i, "+", 1), b.choose(b.op(i, "===", 5), ...[() => true, () => flag])];
    };
    return b.loop([0, initial], (i) => b.op(i, "<", 64), body)[1];
  });
  expect(run.check(() => [false, ramp(64)]).outcomes).toEqual([]);
  expect(run.check(() => [true, ramp(64)]).outcomes).toEqual(["gpu"]);
});

describe("leaving early", () => {
  test.each([2 ** 22, 2 ** 33, 2 ** 52])("one overflow in a product with %d", (factor) => {
    const run = new Offloaded((b, a, x, y) =>
      b.count(4, (i) => b.store(y, i, b.checked(a, "*", b.load(x, i)))),
    );
    run.check(() => [factor, Int32Array.of(1, -1, 0, 1), ramp(4)]);
    run.check(() => [factor, Int32Array.of(1, -(2 ** 31), 0, 1), ramp(4)]);
    expect(run.outcomes).toEqual(["gpu", DISCARDED]);
  });

  test("a failing launch is tried ever more rarely", () => {
    const driver = new InterpretingDriver();
    const run = new Offloaded(saxpy, driver);
    for (let i = 0; i < 100; i++) run.check(() => [8, 2, ramp(7), ramp(8)]);
    expect([run.outcomes, driver.launches]).toEqual([[DISCARDED], 7]);
  });

  test("an iteration past a break that would never end", () => {
    const run = new Offloaded((b, y) =>
      b.count(8, (i) => {
        b.guard(b.op(i, "!==", 1));
        const [last] = b.loop(
          [i],
          ...([(k: unknown) => k, (k: unknown) => [b.op(k, "|", 0)]] as const),
        );
        b.store(y, i, last);
      }),
    );
    expect(run.check(() => [ramp(8)]).outcomes).toEqual([DISCARDED]);
  });
});

describe("the invariant part", () => {
  const scaled: Program = (b, box, threshold, y) =>
    b.count(64, (i) => {
      const arms = [() => b.op(b.load(box, "value"), "*", i), () => i];
      b.store(y, i, b.choose(b.op(b.load(y, i), ">", threshold), ...arms));
    });

  test("a load that would throw is harmless where no iteration reaches it", () => {
    const run = new Offloaded(scaled).check(() => [null, 100, ramp(64)]);
    run.check(() => [{ value: 0.5 }, 10, ramp(64)]);
    expect(run.outcomes).toEqual(["gpu", "gpu"]);
  });

  test("a getter runs as often as without offloading", () => {
    class Counter {
      reads = 0;
      get value() {
        return ++this.reads;
      }
    }
    const run = new Offloaded(scaled).check(() => [new Counter(), 10, ramp(64)]);
    expect(run.outcomes).toEqual([DISCARDED]);
  });

  test("each kind of array gets a kernel, and other arguments stay on the CPU", () => {
    const run = new Offloaded(saxpy);
    for (const type of [Float64Array, Float32Array, Int32Array, Float64Array]) {
      run.check(() => [64, 2.5, type.from(ramp(64)), type.from(ramp(64))]);
    }
    run.check(() => [64, "2", ...twoRamps()]).check(() => [64, 2, [...ramp(64)], ramp(64)]);
    expect(run.kernels).toHaveLength(3);
    expect(run.outcomes.slice(3)).toEqual([
      "gpu",
      "it mixes numbers with other values",
      "it indexes something other than a numeric array",
    ]);
  });
});

describeWith("ptxas", "ptxas accepts", () => {
  const folder = useFolder();

  test("a nest", () => {
    const run = new Offloaded(matrixProduct).check(() => [8, ...twoRamps(), ramp(64)]);
    assemble(run.kernels[0], folder());
  });
});
