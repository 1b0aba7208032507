/** Programs whose shape makes a compiler do much work for little gain, at any size. */

export interface Cliff {
  /** The file name, whose extension gives the language. */
  readonly file: string;
  /** The work grows in proportion to `scale`, so the time should too. */
  readonly source: (scale: number) => string;
}

const CALLS_PER_BRANCH = 2_000_000;

function repeated(count: number, piece: (n: number) => string): string {
  return Array.from({ length: count }, (_, index) => piece(index + 1)).join("\n");
}

function wideConstructor(scale: number): string {
  const fields = 1500 * scale;
  return `local function make(x)
  return {
${repeated(fields, (n) => `    field${n} = x + ${n},`)}
  }
end
local sum = 0
for i = 1, 5000 do
  local record = make(i)
  sum = sum + record.field1 + record.field${fields}
end
print(sum)`;
}

function longFunction(scale: number): string {
  return `local function work(x)
  local y = 0
${repeated(3000 * scale, (n) => `  if x % ${(n % 97) + 2} == 0 then y = y + ${n} end`)}
  return y
end
local sum = 0
for i = 1, 3000 do sum = sum + work(i) end
print(sum)`;
}

function manyFunctions(scale: number): string {
  return `local functions = {}
${repeated(2000 * scale, (n) => `functions[${n}] = function(x) return (x * ${n} + 1) % 1009 end`)}
local sum = 0
for i = 1, 1500 do
  for n = 1, #functions do sum = sum + functions[n](i) end
end
print(sum)`;
}

/** 7 MB at scale 1. The values recur, since lua5.1 allows a function only 262,143 constants. */
function dataFile(scale: number): string {
  const record = (n: number): string =>
    `  { id = ${n % 70_000}, name = "item ${n % 70_000}", price = ${n % 1000}.25, ` +
    `tags = { "red", "size ${n % 50}" }, sold = ${n % 3 === 0} },`;
  return `local records = {
${repeated(73_000 * scale, record)}
}
local sum = 0
for _, record in ipairs(records) do sum = sum + record.id + #record.name + #record.tags end
print(#records, sum)`;
}

function deepErrors(scale: number): string {
  return `local function descend(depth)
  if depth == 0 then error("too deep", 0) end
  return descend(depth - 1) + 1
end
local failures = 0
for _ = 1, ${1000 * scale} do
  if not pcall(descend, 300) then failures = failures + 1 end
end
print(failures)`;
}

/**
 * A state machine that stays long in each state, so that each branch is first taken in hot code.
 * With `isVisited`, every branch is taken once beforehand, which shows what those surprises cost.
 */
function luaBranches(scale: number, isVisited: boolean): string {
  const states = 40 * scale;
  return `local function step(state, x)
${repeated(states, (n) => `  if state == ${n} then x = x + ${n} end`)}
  return x
end
${isVisited ? `for state = 1, ${states} do step(state, 0) end` : ""}
local x = 0
for state = 1, ${states} do
  for _ = 1, ${Math.ceil(CALLS_PER_BRANCH / scale)} do x = step(state, x) % 1000003 end
end
print(x)`;
}

/** The same machine in SimpleLanguage. */
function simpleBranches(scale: number, isVisited: boolean): string {
  const states = 40 * scale;
  const inEachState = (statement: string): string =>
    `state = 1; while (state <= ${states}) { ${statement} state = state + 1; }`;
  const stay = `i = 0; while (i < ${Math.ceil(CALLS_PER_BRANCH / scale)}) { x = step(state, x); i = i + 1; }`;
  return `function step(state, x) {
${repeated(states, (n) => `  if (state == ${n}) { x = x + ${n}; }`)}
  if (x > 1000003) { x = x - 1000003; }
  return x;
}
function main() {
  ${isVisited ? inEachState("step(state, 1000003);") : ""}
  x = 0;
  ${inEachState(stay)}
  println(x);
}`;
}

export const CLIFFS: readonly Cliff[] = [
  { file: "wide-constructor.lua", source: wideConstructor },
  { file: "long-function.lua", source: longFunction },
  { file: "many-functions.lua", source: manyFunctions },
  { file: "data-file.lua", source: dataFile },
  { file: "deep-errors.lua", source: deepErrors },
  { file: "branches-in-turn.lua", source: (scale) => luaBranches(scale, false) },
  { file: "branches-visited.lua", source: (scale) => luaBranches(scale, true) },
  { file: "branches-in-turn.sl", source: (scale) => simpleBranches(scale, false) },
  { file: "branches-visited.sl", source: (scale) => simpleBranches(scale, true) },
];
