/** The rules for statements. */
import { code, type Fragment } from "../fragment";
import { callOfLaterFunction } from "./calls";
import { closure, helperCall, loopNode, someNode } from "./classes";
import { lateTest, profile, propertyAccess, slot, someCell } from "./expressions";
import type { Grammar, Place, Rule } from "./place";

/** Loops nest only while their body runs fewer times than this in one call. */
const MOST_RUNS = 6;

function removable(fragment: Fragment): Fragment {
  return { ...fragment, sort: "statement" };
}

/** Mostly a late test, so that code gets hot before it is cut short or changed. */
function seldom(at: Place, statement: Fragment): Fragment {
  return code`if (${at.random.oneIn(3) ? at.test() : lateTest(at)}) { ${statement} }`;
}

function jump(at: Place): Fragment {
  const { labels, isLeaf } = at.facts;
  return at.random.weighted(
    [3, () => code`return ${at.result()};`],
    [labels.length * 4, () => code`${at.pick("break", "continue")} ${at.pick(...labels)};`],
    [2, () => code`throw new Unwind(${at.value()});`],
    [1, () => code`throw ${at.pick("BREAK", 'new Error("host")')};`],
    [isLeaf ? 0 : 2, () => code`throw new Failure(${at.text()}, this);`],
  );
}

function catchClause(at: Place): Fragment {
  const error = at.name("error");
  const filter = at.random.weighted(
    [2, () => code``],
    [2, () => code`if (!(${error} instanceof Unwind)) throw ${error}; w = ${error}.value;`],
    [1, () => code`if (${error} !== BREAK) throw ${error};`],
    [
      at.facts.isLeaf ? 0 : 3,
      () => code`if (world.context.toGuestException(${error}) === undefined) throw ${error};`,
    ],
  );
  const log =
    at.facts.isLeaf || at.random.oneIn(2) ? "" : removable(code`world.logError(${error});`);
  const rethrow = at.random.oneIn(6) ? removable(code`throw ${error};`) : "";
  return code`catch (${error}) { ${removable(filter)} ${log} ${at.block(2)} ${rethrow} }`;
}

/** Puts a `try` around the statements. */
export function guarded(at: Place, statements: Fragment): Fragment {
  const finallyClause = (): Fragment => code`finally { ${at.block(2)} }`;
  const handlers = at.random.weighted(
    [3, () => catchClause(at)],
    [1, finallyClause],
    [1, () => code`${catchClause(at)} ${finallyClause()}`],
  );
  return removable(code`try { ${removable(statements)} } ${handlers}`);
}

export function perhapsGuarded(at: Place, statements: Fragment): Fragment {
  return at.random.oneIn(2) ? guarded(at, statements) : removable(statements);
}

function plainLoop(at: Place): Fragment {
  const [i, label] = [at.name("i"), at.name("label")];
  const { counters, labels } = at.facts;
  const inside = at.repeated(3).with({ counters: [...counters, i], labels: [...labels, label] });
  const body = inside.block();
  return at.random.weighted(
    [2, () => code`${label}: for (let ${i} = 0; ${i} < 3; ${i}++) { ${body} }`],
    [2, () => code`${label}: for (let ${i} = ${at.number()} & 3; ${i} > 0; ${i}--) { ${body} }`],
    [1, () => code`${label}: for (const ${i} of [${at.number()}, ${at.number()}]) { ${body} }`],
    [1, () => code`{ let ${i} = 0; ${label}: do { ${body} } while (++${i} < 3 && ${at.test()}); }`],
  );
}

/** Runs `@Children` in an unrolled loop, which a completion token or an exception may leave. */
function sequence(at: Place): Fragment {
  const nodes = [someNode(at), ...at.random.some(2, () => code`, ${someNode(at)}`)];
  const steps = at.member(
    "steps",
    (name) => code`@Children private readonly ${name}: Expression[] = [${nodes}];`,
  );
  const loop = at.pick(
    `for (const step of ${steps}) {`,
    `for (let index = 0; index < ${steps}.length; index++) { const step = ${steps}[index];`,
  );
  const step = at.pick(
    "last = step.execute(frame);",
    "last = step.execute(frame); if (last === STOP) break;",
    "try { last = step.execute(frame); } catch (thrown) { if (thrown !== BREAK) throw thrown; }",
    "try { last = step.execute(frame); } finally { frame.set(3, last); }",
  );
  const run = at.member(
    "runSteps",
    (name) => code`@ExplodeLoop private ${name}(frame: Frame<Value>): Value {
      let last: Value; ${loop} ${step} } return last;
    }`,
  );
  return code`v = ${run}(frame);`;
}

function switchStatement(at: Place): Fragment {
  const end = (): string => at.pick("break;", "break;", "");
  return code`switch (${at.number()} & 3) {
    case 0: ${at.block(1)} ${end()} case 1: ${at.block(1)} ${end()} default: ${at.block(1)}
  }`;
}

/** Keeps so many values alive across a block that its exits must share them. */
function crowd(at: Place): Fragment {
  const crowded = at.name("crowd");
  const names = Array.from(
    { length: at.random.pick([10, 10, 70]) },
    (_, index) => `${crowded}_${index}`,
  );
  const values = names.map((name, index) => `${name} = world.total++ + a * ${index}`);
  return code`{ const ${values.join(", ")}; ${at.block()} world.log(${names.join(" - ")}); }`;
}

function replacement(at: Place): Fragment {
  return code`if (world.clock === ${at.moment()}) this.replace(${someNode(at)}, "its time is up");`;
}

function into(at: Place, value: Fragment | false): Fragment | false {
  return value && code`${at.pick("v", "w")} = ${value};`;
}

const writes: Rule[] = [
  [4, (at) => !at.facts.isLeaf && code`${propertyAccess(at, "Write")}, ${at.value()});`],
  [
    1,
    (at) =>
      code`${at.pick("world.table = table", "table = world.table", "table = new Table(world.shape)")};`,
  ],
  [1, (at) => code`record = { ...record, ${at.pick("count: a", "item: w")} };`],
  [1, (at) => code`({ count: a, item: w } = ${at.pick("record", "pair")});`],
  [1, (at) => code`record = ${at.pick("pair", "world.pair")};`],
  [1, () => code`if (list.length > 2) b = list.pop()!;`],
  [
    1,
    (at) =>
      code`${profile(at, "LengthProfile")}.append(list, ${at.pick("[a, b]", "world.numbers.slice(0, 3)")});`,
  ],
  [6, (at) => code`${at.pick("a", "b")} ${at.pick("=", "+=", "^=")} ${at.number()};`],
  [5, (at) => into(at, at.value())],
  [1, (at) => code`s = ${at.text()};`],
  [2, (at) => code`rope ${at.pick("=", "+=")} ${at.rope()};`],
  [2, (at) => code`box = new Box(${at.number()});`],
  [1, (at) => code`pair = new Pair(${at.number()}, ${at.value()});`],
  [2, (at) => code`${at.pick("pair", "world.pair")}.count += ${at.number()};`],
  [2, (at) => code`${at.pick("pair", "world.pair")}.item = ${at.value()};`],
  [1, (at) => code`list.push(${at.number()});`],
  [1, (at) => code`${at.pick("list", "world.numbers")}[${at.number()} & 1] = ${at.number()};`],
  [1, (at) => code`[a, b] = [${at.number()}, ${at.number()}];`],
  [
    1,
    (at) =>
      code`${at.pick("cell = new Cell<Value>(undefined)", "pair = world.pair", "list = [b, a]")};`,
  ],
  [2, (at) => code`${at.pick("world.cell = cell", "world.pair = pair", "world.numbers = list")};`],
  [2, (at) => !at.facts.isLeaf && code`world.variable.write(${someCell(at)}, ${at.value()});`],
];

const frameWrites: Rule[] = [
  [7, (at) => code`frame.set(${slot(at, 0)}, ${at.number()});`],
  [4, (at) => code`frame.set(${slot(at, 2)}, ${at.value()});`],
  [3, (at) => code`frame.set(4, (frame.get(4) as string) + ${at.rope()});`],
  [1, (at) => code`frame.release(3); world.log(a); frame.set(3, ${at.pick("a", "box", "v")});`],
  [3, (at) => at.plan.keepsFrames && code`(world as Interpreter).kept = frame;`],
];

const effects: Rule[] = [
  [5, (at) => code`world.log(${at.value()});`],
  [3, (at) => code`world.effects.push(${at.value()});`],
  [2, (at) => code`world.total = (world.total + ${at.number()}) | 0;`],
  [1, (at) => !at.facts.isLeaf && code`world.logStack();`],
  [4, (at) => !at.facts.isLeaf && code`world.pause(this);`],
  [
    3,
    (at) =>
      at.plan.keepsFrames &&
      code`(world as Interpreter).kept?.set(${slot(at, 0)}, ${at.number()});`,
  ],
  [
    3,
    (at) =>
      at.plan.exposesLocals &&
      !at.facts.isLeaf &&
      code`world.poke(${at.pick(0, 1, 2)}, ${at.pick(0, 1, 2)}, ${at.number()});`,
  ],
  [8, (at) => seldom(at, jump(at))],
  [2, (at) => code`world.unwindIf(${lateTest(at)});`],
];

const speculation: Rule[] = [
  [
    2,
    (at) => !at.facts.isLeaf && seldom(at, code`world.${at.pick("early", "calm")}.invalidate();`),
  ],
  [2, (at) => !at.facts.isLeaf && seldom(at, code`world.global.set(${at.value()});`)],
  [1, (at) => seldom(at, code`transferToInterpreter();`)],
  [
    1,
    (at) =>
      !at.facts.isLeaf &&
      code`if (world.clock === ${at.moment()}) world.watchSafepoints(${at.pick("true", "false")});`,
  ],
  [1, (at) => code`${profile(at, "BranchProfile")}.enter();`],
];

/** Each of these holds further statements, and so needs room. */
const structures: Rule[] = [
  [5, (at) => code`if (${at.test()}) { ${at.block()} }`],
  [4, (at) => code`if (${at.test()}) { ${at.block(2)} } else { ${at.block(2)} }`],
  [1, switchStatement],
  [2, crowd],
  [9, (at) => guarded(at, at.block())],
  [6, (at) => at.facts.runs < MOST_RUNS && perhapsGuarded(at, plainLoop(at))],
  [
    8,
    (at) =>
      at.facts.runs < MOST_RUNS && at.mayRunNodes && perhapsGuarded(at, loopNode(at, "short")),
  ],
  [3, (at) => at.mayRunNodes && sequence(at)],
  [2, (at) => at.mayRunNodes && at.facts.isExpression && replacement(at)],
  [5, (at) => into(at, helperCall(at))],
  [3, (at) => code`f = ${closure(at, "local")};`],
  [1, (at) => code`world.callback = ${closure(at, "stored")};`],
];

export const statement: Grammar["statement"] = {
  atoms: [],
  compounds: [
    ...writes,
    ...frameWrites.map(([weight, make]): Rule => [weight, (at) => at.facts.hasFrame && make(at)]),
    ...effects,
    ...speculation,
    [6, (at) => into(at, callOfLaterFunction(at, "plain"))],
    ...structures.map(([weight, make]): Rule => [weight, (at) => at.takeRoom() && make(at)]),
  ],
};
