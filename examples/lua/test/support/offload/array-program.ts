import { inspect } from "node:util";
import { Context, type ContextOptions, DynamicObject, Source } from "perigord";
import { compareOffloaded, type OffloadedRun } from "perigord/testing";
import { LuaLanguage } from "../../../src";

export interface Setting {
  /** Statements to run before the first call, and before the last. */
  readonly before?: string;
  readonly change?: string;
}

/**
 * Calls `kernel` until it is compiled, calls it once more after a change, and gives all results and
 * data. `x` and `y` have `n` numbers. `p` and `q` have 6 rows of 70, which is enough to be unboxed.
 * `c` is a short list of numbers, and `points` one of short lists that also have a field.
 */
export function arrayProgram(body: string, { before = "", change = "" }: Setting = {}): string {
  return `local function kernel(n, a, x, y, p, q, c, points) ${body} end
    local function numbers(length, scale)
      local list = {}
      for i = 1, length do list[i] = (i * 37 % 101 - 30) * scale + 0 end
      return list
    end
    local function matrix(first, step)
      local function row(i) return numbers(70, first + i * step) end
      return { row(1), row(2), row(3), row(4), row(5), row(6) }
    end
    local n, a = 100, 2.5
    local x, y, c = numbers(n, 0.37), numbers(n, 1.1), numbers(5, 0.25)
    local p, q, points = matrix(0.3, 1), matrix(0.7, -1), {}
    for i = 1, 8 do points[i] = { i % 3, i / 4, -i, weight = i * 1.5 } end
    local function call() return { pcall(kernel, n, a, x, y, p, q, c, points) } end
    ${before}
    local results = { call(), call(), call(), call() }
    ${change}
    return { results, call(), x, y, c, p, q }`;
}

function show(value: unknown, path: string = ""): string {
  if (!(value instanceof DynamicObject)) return `${path} = ${inspect(value)}\n`;
  return value
    .keys()
    .map((key) => show(value.get(key), `${path}[${key}]`))
    .join("");
}

/** Its `trace` has the offloader's messages about the function `kernel`, one to a line. */
export function compareWithInterpreter(
  text: string,
  options: ContextOptions,
): OffloadedRun & { readonly trace: string } {
  const run = (each: ContextOptions): string =>
    show(new Context(LuaLanguage, each).eval(new Source("test.lua", text)));
  const result = compareOffloaded(run, options);
  const lines = result.messages.flatMap(({ root, text }) => (root === "kernel" ? text : []));
  return { ...result, trace: lines.join("\n") };
}
