/**
 * Guest calls. A function calls only later functions, and itself with a smaller first argument,
 * so every interpreter ends.
 */
import { code, type Fragment, type Part } from "../fragment";
import type { Place } from "./place";

const DEPTH = "(frame.args[0] as number)";
/** Long enough for the chain to be unwound. */
const LONG_CHAIN = 300;

function call(at: Place, first: number, last: number, depth: Part, kind: string): Fragment {
  const extra = at.random.oneIn(5) ? code`, ${at.value()}` : "";
  const args = code`[${depth}, ${at.number()}, ${at.value()}${extra}]`;
  const site = (creation: string): string =>
    at.member("call", (name) => code`@Child private ${name} = ${creation};`);
  if (!at.random.oneIn(3)) {
    const index = first + at.random.below(last - first + 1);
    return code`${site(`new LinkedCall(${index}, "${kind}")`)}.call(${args})`;
  }
  const target = code`world.functions[${at.test()} ? ${first} : ${last}]`;
  return kind === "plain" && at.random.oneIn(2)
    ? code`${site("createDispatch()")}.execute(${target}, ${args})`
    : code`${site(`new IndirectCallNode<Value>("${kind}")`)}.call(${target}, ${args})`;
}

export function callOfLaterFunction(at: Place, kind: "plain" | "tail"): Fragment | false {
  const [first, last] = [at.owner.index + 1, at.plan.functionCount - 1];
  if (first > last || !at.mayRunGuest || at.facts.runs > 5) return false;
  const depth = at.random.oneIn(8)
    ? `world.clock === ${at.moment()} ? ${LONG_CHAIN} : 1`
    : at.pick(0, 1, 2);
  return call(at, first, last, depth, kind);
}

/** At most one in each function. Only tail calls follow a long chain to its end. */
export function recursiveCall(at: Place, kind: "plain" | "tail"): Fragment | false {
  const { owner } = at;
  const isCostly = at.facts.runs > 1 || (owner.index === 0 && at.plan.hasLongLoop);
  if (!at.mayRunNodes || isCostly || owner.isRecursive) return false;
  owner.isRecursive = true;
  const depth = kind === "tail" ? `${DEPTH} - 1` : `(${DEPTH} - 1) & 3`;
  return code`(${DEPTH} > 0 ? ${call(at, owner.index, owner.index, depth, kind)} : ${at.value()})`;
}
