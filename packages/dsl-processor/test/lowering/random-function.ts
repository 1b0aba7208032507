/** Seeded random functions that mix control flow, assignments, closures and patterns. */
import fc from "fast-check";

interface Place {
  readonly variables: readonly string[];
  /** The `break` and `continue` statements that are allowed here. */
  readonly jumps: readonly string[];
  readonly depth: number;
}

export const PRELUDE = `
  import { transferToInterpreter } from "perigord/runtime";
  type Log = <T>(value: T) => T;
  export function leave(value: number): number {
    if (value % 4 === 3) transferToInterpreter();
    return value;
  }
  export function check(value: number): number {
    if (value % 5 === 4) throw value;
    return value;
  }`;

export function randomFunction(name: string, seed: number): string {
  const draws = fc.sample(fc.noBias(fc.nat(1 << 20)), { seed, numRuns: 2000 });
  let drawn = 0;
  let names = 0;
  const below = (limit: number) => draws[drawn++ % draws.length] % limit;
  const pick = <T>(choices: readonly T[]) => choices[below(choices.length)];
  const deeper = (at: Place, variables: string[] = [], jumps: string[] = []): Place => ({
    variables: [...at.variables, ...variables],
    jumps: [...at.jumps, ...jumps],
    depth: at.depth - 1,
  });

  function expression(at: Place, depth = 2): string {
    const e = () => expression(at, depth - 1);
    const v = () => pick(at.variables);
    if (depth <= 0) return below(4) === 0 ? `${below(5)}` : v();
    return pick([
      v,
      () => `(${e()} ${pick(["+", "-", "^", "&&", "||", "??"])} ${e()})`,
      () => `(${test(at, depth - 1)} ? ${e()} : ${e()})`,
      () => `(${v()} ${pick(["=", "+=", "^=", "||=", "&&="])} ${e()})`,
      () => pick([`(${v()}++)`, `(--${v()})`, "(box.value++)"]),
      () => `(box.value ${pick(["=", "+="])} ${e()})`,
      () => `${pick(["log", "check", "leave"])}(${e()})`,
      () => `(${e()}, ${e()})`,
      () => `Math.max(${e()}, ...[${e()}, ${e()}])`,
      () => `(() => ${e()})()`,
      () => `[${e()}, ${e()}].reduce((sum, item) => sum + item + ${e()}, ${e()})`,
      () => `([${v()}, ${v()} = ${e()}] = [${e()}, ${pick([e(), "undefined"])}])[0]`,
      () => `((${test(at, 0)} ? box : undefined)?.value ?? 3)`,
    ])();
  }

  function test(at: Place, depth = 1): string {
    const simple = () =>
      `${expression(at, depth)} ${pick(["<", "===", "!=="])} ${expression(at, 0)}`;
    if (depth <= 0) return simple();
    return pick([
      simple,
      () => `!(${simple()})`,
      () => `${simple()} ${pick(["&&", "||"])} ${simple()}`,
    ])();
  }

  function block(at: Place): string {
    const variable = `v${names++}`;
    const inner = { ...at, variables: [...at.variables, variable] };
    const statements = Array.from({ length: 1 + below(3) }, () => statement(inner));
    return `{\nlet ${variable} = ${expression(at, 1)};\n${statements.join("\n")}\n}`;
  }

  function statement(at: Place): string {
    const e = () => expression(at);
    const simple = [
      () => `${e()};`,
      () => `log(${e()});`,
      () => `later.push(() => ${expression(at, 1)});`,
      () =>
        `if (${test(at)}) ${pick([...at.jumps, ...at.jumps, `return ${e()}`, `throw ${e()}`])};`,
    ];
    if (at.depth <= 0) return pick(simple)();
    const id = `v${names++}`;
    const b = () => block(deeper(at));
    const body = (...variables: string[]) =>
      block(deeper(at, variables, ["break", "continue", `break ${id}`, `continue ${id}`]));
    const arm = () => block(deeper(at, [], ["break"]));
    const handler = () =>
      `catch (error) { let ${id} = error as number; ${block(deeper(at, [id]))} }`;
    return pick([
      ...simple,
      () => `if (${test(at)}) ${b()} else ${b()}`,
      () => `${id}: for (let ${id} = 0; ${id} < 3 && box.fuel-- > 0; ${id}++) ${body(id)}`,
      () => `${id}: for (let ${id} of [${e()}, ${e()}]) ${body(id)}`,
      () => `${id}: for (let ${id} of new Set([${e()}, 1])) ${body(id)}`,
      () => `${id}: while (box.fuel-- > 0 && (${test(at)})) ${body()}`,
      () => `${id}: do ${body()} while (box.fuel-- > 0 && (${test(at)}));`,
      () => `${id}: ${block(deeper(at, [], [`break ${id}`]))}`,
      () => `switch (${e()}) { case ${e()}: ${arm()} default: ${arm()} case 1: ${arm()} }`,
      () => `try ${b()} ${handler()}`,
      () => `try ${b()} ${pick([handler, () => ""])()} finally ${b()}`,
      () => `[${e()}, 2].forEach((${id}) => ${block({ ...deeper(at, [id]), jumps: [] })});`,
      () => `{ log(${id}()); function ${id}(): unknown ${block({ ...deeper(at), jumps: [] })} }`,
    ])();
  }

  const top = { variables: ["n", "a", "b"], jumps: [], depth: 2 };
  return `
    /** @Inline ${below(4) === 0 ? "@ExplodeLoop" : ""} */
    export function ${name}(n: number, log: Log) {
      let a = n + 1, b = 2;
      const box = { value: n, fuel: 12 };
      const later: (() => number)[] = [];
      try { ${block(top)} ${block(top)} } finally { log([n, a, b, box.value, later.map((f) => f())]); }
    }`;
}
