/** The rules for expressions. Each keeps the type that it declares, since lowering trusts types. */
import { code, type Fragment } from "../fragment";
import { callOfLaterFunction, recursiveCall } from "./calls";
import { closure, helperCall, someNode } from "./classes";
import { integerArithmetic } from "./integers";
import type { Grammar, Place } from "./place";

const EDGES = ["(-0)", "0.5", "(-1)", "2147483647", "(-2147483648)", "9007199254740991", "NaN"];

/** Slot 0 or 1 for numbers, 2 or 3 for values: a literal, a constant field, or computed. */
export function slot(at: Place, first: 0 | 2): Fragment {
  const index = first + at.random.below(2);
  return at.random.weighted(
    [8, () => code`${index}`],
    [2, () => code`${at.member("slot", (name) => code`readonly ${name}: number = ${index};`)}`],
    [1, () => code`${first} + (${at.number()} & 1)`],
  );
}

/** A test that first holds in mid-run, when code has been compiled without it. */
export function lateTest(at: Place): Fragment {
  return code`(world.clock ${at.pick("===", "===", ">")} ${at.moment()})`;
}

export function profile(at: Place, type: string): string {
  return at.member("profile", (name) => code`private readonly ${name} = new ${type}();`);
}

export function someCell(at: Place): string {
  return at.pick("cell", "cell", "world.cell", "world.fixedCell");
}

/** The start of a call that reads or writes a property: the node, the table and the key. */
export function propertyAccess(at: Place, access: "Read" | "Write"): Fragment {
  const node = at.member(
    "property",
    (name) => code`@Child private ${name} = new ${access}PropertyNode<Value>();`,
  );
  const table = at.pick("table", "table", "world.table", "world.fixedTable");
  const key = at.random.weighted(
    [4, () => code`${at.pick('"x"', '"x"', '"y"', 0, 1)}`],
    [1, () => code`${at.test()} ? "x" : "y"`],
    [1, () => code`${at.number()} & 3`],
  );
  return code`${node}.${access.toLowerCase()}(${table}, ${key}`;
}

function choice(at: Place, make: () => Fragment): Fragment {
  return code`(${at.test()} ? ${make()} : ${make()})`;
}

function childCall(at: Place): Fragment {
  const declare = (name: string): Fragment =>
    code`@Child private ${name}: Expression = ${someNode(at)};`;
  return code`${at.member("child", declare)}.execute(frame)`;
}

/** The number again, from a `@CompilationFinal` field if it is the first that this place saw. */
function remembered(at: Place): Fragment {
  const first = at.member(
    "first",
    (name) => code`@CompilationFinal private ${name}: number | undefined = undefined;`,
  );
  const recall = at.member(
    "recall",
    (name) => code`private ${name}(count: number): number {
      if (${first} === undefined) { transferToInterpreterAndInvalidate(); ${first} = count; }
      return Object.is(count, ${first}) ? ${first} : count;
    }`,
  );
  return code`${recall}(${at.number()})`;
}

function big(at: Place): Fragment {
  return code`BigInt(${at.number()} | 0)`;
}

function arrayMethod(at: Place): Fragment {
  const mapped = code`[${at.number()}, ${at.number()}].map(${closure(at.repeated(2), "callback")})`;
  return code`${mapped}${at.pick("[0]", "[1]", ".length", ".reduce((sum, each) => sum + each, 0)")}`;
}

export const number: Grammar["number"] = {
  atoms: [
    [6, (at) => code`${at.pick(0, 1, 2, 3, 7, 100)}`],
    [1, (at) => code`${at.pick(...EDGES)}`],
    [8, (at) => code`${at.pick("a", "b")}`],
    [6, (at) => at.facts.counters.length > 0 && code`${at.pick(...at.facts.counters)}`],
    [6, (at) => at.facts.hasFrame && code`(frame.get(${at.pick(0, 1)}) as number)`],
    [1, (at) => at.facts.hasFrame && code`(frame.args[1] as number)`],
    [3, (at) => code`${at.pick("world.clock", "world.total", "world.pair.count")}`],
    [3, (at) => code`${at.pick("box.value", "pair.count", "list.length", "list[0]", "s.length")}`],
    [
      1,
      (at) =>
        code`(${at.pick("a++", "--b", "pair.count++", "pair.next", "record.count++", "world.total++")})`,
    ],
  ],
  compounds: [
    [10, (at) => code`(${at.number()} ${at.pick("+", "+", "-", "*")} ${at.number()})`],
    [4, (at) => code`(${at.number()} ${at.pick("&", "|", "^", "<<", ">>", ">>>")} ${at.number()})`],
    [2, (at) => code`(${at.number()} ${at.pick("%", "%", "/")} ${at.pick(2, 3, -4, 1000, "b")})`],
    [
      1,
      (at) => code`(${at.pick("-", "~", "Math.abs", "Math.floor", "Math.trunc")}(${at.number()}))`,
    ],
    [1, (at) => code`Math.${at.pick("min", "max", "imul")}(${at.number()}, ${at.number()})`],
    [3, (at) => choice(at, () => at.number())],
    [1, (at) => code`(${at.pick("a", "b")} ${at.pick("=", "+=")} ${at.number()})`],
    [6, (at) => code`toNumber(${at.value()})`],
    [2, (at) => at.facts.hasFrame && code`(frame.get(${slot(at, 0)}) as number)`],
    [1, (at) => code`(${at.pick("list", "world.numbers")}[${at.number()} & 3] ?? 5)`],
    [1, (at) => code`${at.rope()}.length`],
    [
      1,
      (at) =>
        code`Number((${big(at)} * ${big(at)} + 7n) % ${at.pick("1000003n", "BigInt(a & 31)")})`,
    ],
    [1, (at) => code`Number((${at.value()} as any) ${at.pick("*", "-", "|")} 2)`],
    [1, (at) => code`${profile(at, "ValueProfile<number>")}.profile(${at.number()})`],
    [1, remembered],
    [3, integerArithmetic],
    [1, (at) => code`(typeof v === "number" ? v + ${at.pick("a", 1)} : ${at.number()})`],
    [1, (at) => code`(w instanceof Box ? w.value : ${at.number()})`],
    [1, (at) => code`Math.max(...list.slice(0, 3), ...[${at.number()}])`],
    [3, (at) => !at.facts.isClosure && code`f(${at.number()})`],
    [1, (at) => !at.facts.isClosure && at.mayRunGuest && code`world.callback(${at.number()})`],
    [1, (at) => at.takeRoom() && arrayMethod(at)],
  ],
};

export const text: Grammar["text"] = {
  atoms: [[1, (at) => code`${at.pick("s", "s", '""', '"k"')}`]],
  compounds: [
    [1, (at) => code`\`\${${at.number()}}\``],
    [1, (at) => code`(${at.text()} + ${at.number()}).slice(-6)`],
    [1, (at) => code`(typeof ${at.value()})`],
  ],
};

export const rope: Grammar["rope"] = {
  atoms: [
    [4, (at) => code`${at.pick("rope", "rope", "world.piece")}`],
    [4, (at) => at.facts.hasFrame && code`(frame.get(4) as string)`],
    [1, () => code`world.huge`],
  ],
  compounds: [
    [6, (at) => code`(${at.rope()} + ${at.rope()})`],
    [1, (at) => code`\`\${${at.rope()}}\${${at.number()}}\${${at.rope()}}\``],
    [3, (at) => code`(${lateTest(at)} ? world.huge : ${at.rope()})`],
  ],
};

export const test: Grammar["test"] = {
  atoms: [
    [4, lateTest],
    [3, (at) => code`(world.clock % ${at.pick(2, 3, 17)} === 1)`],
    [3, (at) => code`world.${at.pick("early", "calm")}.isValid()`],
    [1, (at) => code`(${at.pick("pair === world.pair", "v === pair", "w === STOP", "a < b")})`],
  ],
  compounds: [
    [
      8,
      (at) => code`(${at.number()} ${at.pick("<", "<=", ">", ">=", "===", "!==")} ${at.number()})`,
    ],
    [1, (at) => code`(${at.text()} ${at.pick("<", "===")} ${at.text()})`],
    [2, (at) => code`(typeof ${at.value()} === "${at.pick("number", "string", "object")}")`],
    [1, (at) => code`((${at.value()} as unknown) instanceof ${at.pick("Box", "Pair")})`],
    [1, (at) => code`(${at.value()} === ${at.pick("STOP", "undefined", "pair", "a")})`],
    [2, (at) => code`(${at.test()} ${at.pick("&&", "||")} ${at.test()})`],
    [1, (at) => code`(!${at.value()})`],
    [4, (at) => code`${profile(at, "ConditionProfile")}.profile(${at.test()})`],
  ],
};

export const value: Grammar["value"] = {
  atoms: [
    [8, (at) => code`${at.pick("v", "w")}`],
    [4, (at) => code`${at.pick("a", "b", "box", "pair", "s", "undefined", "STOP")}`],
    [4, (at) => at.facts.hasFrame && code`frame.get(${at.pick(0, 1, 2, 3)})`],
    [1, (at) => at.facts.hasFrame && code`frame.args[${at.pick(2, 3)}]`],
    [
      3,
      (at) => code`${at.pick("pair.item", "record.item", "world.pair.item", "world.global.get()")}`,
    ],
    [2, (at) => code`world.variable.read(${someCell(at)})`],
  ],
  compounds: [
    [14, (at) => at.number()],
    [1, (at) => at.text()],
    [1, (at) => at.test()],
    [1, big],
    [4, (at) => !at.facts.isLeaf && code`${propertyAccess(at, "Read")})`],
    [3, (at) => code`new Box(${at.number()})`],
    [2, (at) => code`new Pair(${at.number()}, ${at.value()})`],
    [4, (at) => choice(at, () => at.value())],
    [1, (at) => code`(${at.value()} ${at.pick("??", "||", "&&")} ${at.value()})`],
    [1, (at) => code`((${at.value()} as any)${at.pick(".", "?.")}item as Value)`],
    [1, (at) => at.facts.hasFrame && code`frame.get(${slot(at, 2)})`],
    [1, (at) => code`${profile(at, "ValueProfile<Value>")}.profile(${at.value()})`],
    [
      2,
      (at) => at.plan.keepsFrames && code`(world as Interpreter).kept?.get(${at.pick(0, 1, 2, 3)})`,
    ],
    [
      3,
      (at) =>
        at.plan.exposesLocals &&
        !at.facts.isLeaf &&
        code`world.peek(${at.pick(0, 1, 2)}, ${at.pick(0, 1, 2, 3)})`,
    ],
    [4, (at) => at.takeRoom() && helperCall(at)],
    [4, (at) => at.mayRunNodes && at.takeRoom() && childCall(at)],
    [4, (at) => callOfLaterFunction(at, "plain")],
    [1, (at) => recursiveCall(at, "plain")],
  ],
};
