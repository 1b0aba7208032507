/** Random node classes, their methods, and the closures in those. */
import { code, declaration, type Fragment, type Part } from "../fragment";
import { METHOD_START, type Place } from "./place";

/** The iterations of a long loop: in the first round: past the default mode's threshold. */
const LONG_LOOP = 5400;

/** Every method has the same variables, so shrinking can move any statement within it. */
function locals(number: string, value: string): Fragment[] {
  return Object.entries({
    world: "const world = worldOf(this);",
    a: `let a: number = ${number};`,
    b: "let b: number = 1;",
    v: `let v = ${value} as Value;`,
    w: "let w = undefined as Value;",
    s: 'let s: string = "s";',
    rope: "let rope: string = world.piece;",
    box: "let box = new Box(a);",
    pair: "let pair = new Pair(a, v);",
    list: "let list = [a, 2];",
    cell: "let cell = new Cell<Value>(undefined);",
    table: "let table = new Table(world.shape);",
    record: "let record: { count: number; item: Value } = { count: a, item: v };",
    f: "let f = (x: number): number => x + b++;",
  }).map(([name, text]) => declaration(name, code`${text}`));
}

function frameMethod(head: string, body: Fragment): Fragment {
  return code`${head}(frame: Frame<Value>): Value {
    ${locals("frame.get(0) as number", "frame.get(2)")} ${body}
  }`;
}

/** Declares a method of a number and a value, after the frame if the place has one. */
function declareHelper(at: Place, decorator: string): string {
  const inside = at.with({ ...METHOD_START, isLeaf: at.facts.isLeaf || decorator === "@Leaf" });
  const frame = at.facts.hasFrame ? "frame: Frame<Value>, " : "";
  return at.member(
    "helper",
    (name) => code`
      ${decorator} protected ${name}(${frame}count: number, item: Value): Value {
        ${locals("count", "item")} ${inside.body()}
      }`,
  );
}

export function helperCall(at: Place): Fragment {
  const hasFrame = at.facts.hasFrame && !at.random.oneIn(3);
  const decorator = at.pick(
    "",
    "@Inline",
    "@ExplodeLoop",
    "@NeverInline",
    "@NeverInline",
    "@Leaf",
    "@Leaf",
  );
  const helper = declareHelper(at.with({ hasFrame }), decorator);
  return code`${helper}(${hasFrame ? "frame, " : ""}${at.number()}, ${at.value()})`;
}

/** Only the direct callback of an array method can use the frame without keeping it. */
export function closure(at: Place, use: "callback" | "local" | "stored"): Fragment {
  const x = at.name("x");
  const inside = at.with({
    hasFrame: at.facts.hasFrame && (use === "callback" || at.plan.keepsFrames),
    isDetached: at.facts.isDetached || use === "stored",
    isClosure: true,
    counters: [...at.facts.counters, x],
    labels: [],
  });
  return code`(${x}: number): number => { ${inside.body(2)} }`;
}

function declareClass(
  at: Place,
  stem: string,
  head: (name: string) => string,
  methods: (inside: Place) => Part[],
): string {
  const name = at.name(stem);
  const members: Fragment[] = [];
  const main = methods(at.with({ ...METHOD_START, members, isExpression: stem !== "Body" }));
  const usedAs = stem === "Choice" ? `create${name}` : name;
  at.plan.classes.push(declaration(usedAs, code`\n${head(name)} {\n${members}\n${main}\n}`));
  return name;
}

/** Declares a hand-written node, and gives the expression that makes one. */
export function plainNode(
  at: Place,
  body: (inside: Place) => Fragment = (inside) => inside.body(4),
  fields: string = "",
): Fragment {
  const head = (name: string): string => `export class ${name} extends Expression`;
  const name = declareClass(at, "Node", head, (inside) => [
    fields,
    // Loops under a method that stays a call are always compiled on their own.
    frameMethod(at.pick("execute", "execute", "execute", "@NeverInline execute"), body(inside)),
  ]);
  return code`new ${name}()`;
}

/**
 * Declares a node with specializations. Those that overlap must agree, so they all end in the same
 * method. Their guards, caches and rewrites are what varies.
 */
function specializedNode(at: Place): Fragment {
  const head = (name: string): string =>
    `@NodeChild("left") @NodeChild("right") export abstract class ${name} extends Expression`;
  const name = declareClass(at, "Choice", head, (inside) => {
    const onNumbers = declareHelper(inside, "");
    const onOthers = declareHelper(inside, "");
    const numbers = "frame: Frame<Value>, left: number, right: number";
    const shortcuts = {
      known: `{ guards: [(_frame, left, _right, known) => Object.is(left, known)], limit: ${at.pick(1, 2, 3)} })
        known(${numbers}, known = cached(left)): Value { return ${onNumbers}(frame, known + right, left); }`,
      early: `{ guards: [(_frame, left) => left > 2], assumptions: ["_early"] })
        early(${numbers}, _early = cached(worldOf(this).early)): Value { return ${onNumbers}(frame, left + right, left); }`,
      exact: `{ guards: [(_frame, left, right) => isInt(left) && isInt(right)], rewriteOn: [ArithmeticException] })
        exact(${numbers}): Value { return ${onNumbers}(frame, addExact(asInt(left), asInt(right)), left); }`,
    };
    const chosen = Object.entries(shortcuts).filter(() => at.random.oneIn(2));
    const replaced = chosen.filter(() => at.random.oneIn(2)).map(([each]) => each);
    const others = at.pick("@Fallback", "@Fallback", "@Fallback", "");
    return [
      ...chosen.map(([, text]) => `@Specialization(${text}\n\n`),
      `@Specialization({ replaces: ${JSON.stringify(replaced)} })
      numbers(${numbers}): Value { return ${onNumbers}(frame, left + right, left); }

      @Specialization
      boxed(frame: Frame<Value>, left: Box, right: Value): Value { return ${onOthers}(frame, left.value, right); }

      ${others} others(frame: Frame<Value>, left: Value, right: Value): Value { return ${onOthers}(frame, toNumber(right), left); }`,
    ];
  });
  const operand = (): Fragment =>
    plainNode(at, (inside) => {
      const near = inside.with({ depth: 1 });
      return code`return ${at.random.oneIn(3) ? near.value() : near.number()};`;
    });
  return code`create${name}(${operand()}, ${operand()})`;
}

/** An expression that makes a node: one of a new class or, at times, of a class that exists. */
export function someNode(at: Place): Fragment {
  const { nodes } = at.owner;
  const fitting = nodes.filter(({ runs }) => runs >= at.facts.runs);
  if (fitting.length > 0 && at.random.oneIn(4)) return at.random.pick(fitting).creation;
  const before = nodes.length;
  const made = at.random.oneIn(4) ? specializedNode(at) : plainNode(at);
  const creation = { ...made, alternatives: nodes.slice(before).map((each) => each.creation) };
  nodes.push({ creation, runs: at.facts.runs });
  return creation;
}

/** Runs a new `LoopNode`. It counts in a slot of its own, which no other code writes. */
export function loopNode(at: Place, length: "short" | "long"): Fragment {
  const slot = at.plan.slots++;
  const times = 2 + at.random.below(4);
  const isLong = length === "long";
  const limit = isLong ? `(world.round === 0 ? ${LONG_LOOP} : 60)` : times;
  const head = (name: string): string => `export class ${name} extends LoopBody<Value, Value>`;
  const body = declareClass(at.repeated(isLong ? 4 : times), "Body", head, (inside) => {
    const i = at.name("i");
    const near = inside.with({ counters: [i], depth: 1 });
    return [
      code`executeIteration(frame: Frame<Value>): Value | typeof REPEAT {
        ${locals("frame.get(0) as number", "frame.get(2)")} const ${i} = frame.get(${slot}) as number;
        if (${i} >= ${limit}) return ${near.value()};
        frame.set(${slot}, ${i} + 1); ${isLong ? "world.clock++;" : ""}
        ${near.block(4)} return REPEAT;
      }`,
    ];
  });
  const loop = at.member(
    "loop",
    (name) => code`@Child private ${name} = new LoopNode<Value, Value>(new ${body}());`,
  );
  return code`frame.set(${slot}, 0); ${at.pick("v", "w")} = ${loop}.execute(frame);`;
}
