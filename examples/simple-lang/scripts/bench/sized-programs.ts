/** Programs of any size, for `npm run bench:scale`. */

/** Enough calls to make a function hot. */
const CALLS = 5000;
const LINES_PER_SECTION = 100;

function repeated(count: number, piece: (index: number) => string): string {
  return Array.from({ length: count }, (_, index) => piece(index)).join("\n");
}

function callingOften(statement: string): string {
  return `i = 0; while (i < ${CALLS}) { ${statement} i = i + 1; }`;
}

/** Hot programs that grow in one dimension each. */
export const GROWING: Readonly<Record<string, (size: number) => string>> = {
  statements: (size) => `
    function work(x) {
      y = 0;
      ${repeated(size, (n) => `if (x > y) { y = y + ${n + 1}; } else { y = y / 2 - x; }`)}
      return y;
    }
    function main() { ${callingOften("work(i);")} }`,
  locals: (size) => `
    function work(x) {
      ${repeated(size, (n) => `v${n} = x + ${n};`)}
      sum = 0;
      ${repeated(size, (n) => `sum = sum + v${n};`)}
      return sum;
    }
    function main() { ${callingOften("work(i);")} }`,
  functions: (size) => `
    ${repeated(size, (n) => `function f${n}(x) { return x * ${n} + x / 3; }`)}
    function work(x) {
      ${repeated(size, (n) => `f${n}(x);`)}
    }
    function main() { ${callingOften("work(i);")} }`,
};

/** A script of about this many lines, each of which runs once. Only its helper gets hot. */
export function runOnceScript(lines: number): string {
  const statements = [
    (n: number) => `  total = total + ${n} * 3 - total / 7;`,
    (n: number) => `  state.field${n % 20} = total;`,
    (n: number) => `  if (total > ${n}) { total = total - ${n}; }`,
    (n: number) => `  total = larger(total, ${n});`,
    (n: number) => `  state.label = "line " + ${n};`,
  ];
  const sections = Math.ceil(lines / LINES_PER_SECTION);
  const section = (index: number): string => `function section${index}(state, total) {
${repeated(LINES_PER_SECTION - 4, (n) => statements[n % statements.length](index + n))}
  return total;
}`;
  return `function larger(a, b) { if (a > b) { return a; } return b; }
${repeated(sections, section)}
function main() {
  state = new();
  total = 0;
${repeated(sections, (index) => `  total = section${index}(state, total);`)}
  println(total);
}
`;
}
