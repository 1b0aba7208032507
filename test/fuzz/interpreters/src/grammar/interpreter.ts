/**
 * A random interpreter is one TypeScript module: node classes, and a language that makes guest
 * functions of them. There is no guest program, since each node makes its own children.
 *
 * The rules keep the contracts of docs/runtime.md, docs/dsl.md and docs/lowering.md. So if two
 * modes differ on an interpreter, the fault is Perigord's.
 */
import { Random } from "perigord/testing";
import { code, type Fragment, mentions } from "../fragment";
import { callOfLaterFunction, recursiveCall } from "./calls";
import { loopNode, plainNode } from "./classes";
import { number, rope, test, text, value } from "./expressions";
import { METHOD_START, Place, type Plan } from "./place";
import { perhapsGuarded, statement } from "./statements";

export interface RandomInterpreter {
  readonly seed: number;
  readonly keepsFrames: boolean;
  readonly module: Fragment;
}

/** The slots whose use the kit's `FunctionRoot` fixes. */
const COMMON_SLOTS = 5;

const IMPORTS = {
  perigord: `addExact ArithmeticException asInt BranchProfile cached Cell Child Children
    CompilationFinal ConditionProfile divideExact ExplodeLoop Fallback Frame
    IndirectCallNode Inline int isInt Leaf LengthProfile LoopBody LoopNode multiplyExact
    negateExact NeverInline NodeChild normalizeInteger ReadPropertyNode remainderExact
    REPEAT Specialization subtractExact transferToInterpreter
    transferToInterpreterAndInvalidate ValueProfile WritePropertyNode`,
  "./kit/nodes": "Expression LinkedCall",
  "./kit/values": "Box BREAK Failure Pair STOP Table toInt toNumber Unwind Value",
  "./kit/world": "World worldOf",
};

/** Shows every slot, so that a lost write does not go unseen. */
function logOfSlots(): Fragment[] {
  const reads = [0, 1, 2, 3].map((slot) => `frame.get(${slot})`);
  return [...reads, "(frame.get(4) as string).length"].map((read) => ({
    parts: [`world.effects.push(${read});\n`],
    sort: "statement",
  }));
}

function guestFunction(plan: Plan, index: number): Fragment {
  const { random } = plan;
  const room = random.oneIn(20) ? 30 : 2 + random.below(index === 0 ? 10 : 5);
  const start = new Place(
    plan,
    { index, nodes: [], room, isRecursive: false },
    {
      ...METHOD_START,
      members: [],
      runs: 1,
      depth: 1,
      hasFrame: true,
      isLeaf: false,
      isDetached: false,
      isExpression: true,
    },
  );
  const makesTailCalls = random.oneIn(3);
  const body = (at: Place): Fragment => {
    // A tail call's result must stay untouched, so only the function's top node makes one.
    const tailCall =
      makesTailCalls &&
      (random.oneIn(2) ? recursiveCall(at, "tail") : callOfLaterFunction(at, "tail"));
    const loop = plan.hasLongLoop && index === 0 ? perhapsGuarded(at, loopNode(at, "long")) : "";
    const statements = perhapsGuarded(at, code`${at.block(2)} ${loop} ${at.block(3)}`);
    const result = tailCall ? { parts: [tailCall], alternatives: [code`0`] } : at.value();
    return random.oneIn(2)
      ? code`${statements} ${logOfSlots()} return ${result};`
      : code`try { ${statements} } finally { ${logOfSlots()} } return ${result};`;
  };
  return plainNode(start, body, makesTailCalls ? "override readonly makesTailCalls = true;\n" : "");
}

export function randomInterpreter(seed: number): RandomInterpreter {
  const random = new Random(seed);
  const plan: Plan = {
    random,
    grammar: { number, text, rope, test, value, statement },
    keepsFrames: random.oneIn(3),
    exposesLocals: random.oneIn(5),
    hasLongLoop: random.oneIn(2),
    functionCount: 1 + random.below(3),
    classes: [],
    names: 0,
    slots: COMMON_SLOTS,
  };
  const functions = Array.from({ length: plan.functionCount }, (_, index) => {
    const creation = guestFunction(plan, index);
    return code`${creation}, `;
  });
  const steps = plan.hasLongLoop ? 5020 + random.below(1000) : 2 + random.below(20);
  const limit = random.oneIn(6) ? `static override readonly maxSteps = ${steps};` : "";
  // The field makes the generator find that frames are kept, whatever shrinking leaves of its uses.
  const language = code`
    export class Interpreter extends World {
      ${limit}
      readonly rounds = ${plan.hasLongLoop ? 6 : 1130};
      ${plan.keepsFrames ? "kept: Frame<Value> | undefined = undefined;" : ""}
      parse() {
        ${plan.exposesLocals ? "this.context.stack.exposeLocals();" : ""}
        return this.define(${plan.slots}, [${functions}]);
      }
    }`;
  return { seed, keepsFrames: plan.keepsFrames, module: code`${plan.classes}${language}` };
}

/** Puts before a printed module the imports that it needs. */
export function withImports(text: string): string {
  const factories = [...new Set(text.match(/\bcreate[A-Z]\w*/g))].join(" ");
  const sources = Object.entries({ ...IMPORTS, "./generated/factories.gen": factories });
  const imports = sources.map(([source, all]) => {
    const names = all.split(/\s+/).filter((name) => name !== "" && mentions(text, name));
    const list = names.map((name) =>
      ["Frame", "int", "Value"].includes(name) ? `type ${name}` : name,
    );
    return list.length === 0 ? "" : `import { ${list.join(", ")} } from "${source}";\n`;
  });
  return imports.join("") + text;
}
