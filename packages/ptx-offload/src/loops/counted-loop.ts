/**
 * Recognizes a loop that counts, and whose variables let its iterations run in any order.
 *
 *     header(i, s, t):  branch i < n          the bound; the blocks up to it are the prefix
 *                       u = x[i] * 2
 *                       y[i] = u
 *                       jump header(i + 1, s + u, u)
 *
 * Here `i` is a counter, `s` a sum, and `t` needs only the last iteration's value. With `t * u` in
 * the place of `u`, the loop would be refused. Subscripts are judged later, when sizes are known.
 */
import {
  type Block,
  type ControlFlow,
  type GuestOrigin,
  isStep,
  type Loop,
  mayWrite,
  type Operand,
  Variable,
} from "perigord/compiler";
import type { Operator } from "perigord/ir";
import { CountedBody } from "./loop-body";
import { Refusal } from "./offloader";
import {
  carries,
  type Companion,
  findCompanion,
  findReduction,
  type Reduction,
} from "./reductions";

/** What becomes of a parameter of the header. */
export type Role =
  | { readonly kind: "unchanged" }
  | { readonly kind: "counter"; readonly step: number }
  /** Set by each iteration, and read only after the loop. */
  | { readonly kind: "last" }
  /** Kept or set to one constant, as an inner loop's locals are. It must enter with that value. */
  | { readonly kind: "reset"; readonly value: unknown; readonly origin: GuestOrigin | undefined }
  | Reduction
  | Companion;

/** The loop goes on while the counter is at most `slack` past the limit, as `step` points. */
export interface Counting {
  readonly step: number;
  readonly slack: number;
}

export interface CountedLoop {
  readonly loop: Loop;
  readonly body: CountedBody;
  /** The block that jumps into the loop. */
  readonly preheader: Block;
  readonly roles: readonly Role[];
  /** Which of the header's parameters is compared with the limit. */
  readonly position: number;
  readonly counting: Counting;
  readonly limit: Operand;
  /** From the header to the test of the limit. These blocks only read. */
  readonly prefix: readonly Block[];
  /** Where the loop goes on after that test. */
  readonly onward: Block;
  /** All that an iteration's branches, stores and results depend on, from before the loop too. */
  readonly used: ReadonlySet<Variable>;
}

export function countIterations({ step, slack }: Counting, start: number, limit: number): number {
  return Math.floor(((limit - start) * Math.sign(step) + slack) / Math.abs(step)) + 1;
}

/** Throws a `Refusal` for any other loop. */
export function findCountedLoop(loop: Loop, flow: ControlFlow): CountedLoop {
  const { header } = loop;
  const body = new CountedBody(loop, flow);
  const { blocks, latch } = body;
  const stores = [...blocks].flatMap(({ instructions }) =>
    instructions.filter((each) => mayWrite(each.effect) && !isStep(each)),
  );
  const conditions = [...blocks].flatMap(({ terminator }) =>
    terminator.kind === "branch" ? terminator.inputs : [],
  );
  const next = latch.terminator.inputs;
  const roots = [...conditions, ...stores.map(({ result }) => result)];
  const used = body.slice([...roots, ...next]);
  const roles = findRoles(body, header.parameters, used);
  const preheader = flow.predecessors(header).find((from) => !loop.blocks.has(from))!;

  const prefix: Block[] = [];
  for (const block of blocks) {
    if (flow.loopOf(block) !== loop || block.instructions.some((step) => stores.includes(step)))
      break;
    prefix.push(block);
    const { terminator } = block;
    if (terminator.kind !== "branch") continue;
    const staysIf = blocks.has(terminator.then);
    if (staysIf === blocks.has(terminator.otherwise) || !flow.dominates(block, latch)) continue;
    for (const [position, role] of roles.entries()) {
      if (role.kind !== "counter") continue;
      const counter = header.parameters[position];
      const bound = readBound(terminator.inputs[0], staysIf, counter, role.step, body);
      if (bound === undefined || dependsOnCounters(bound.limit)) continue;
      const fixed = stores.find(
        (store) => !body.isLocal(store) && !store.inputs.slice(0, 2).some(dependsOnCounters),
      );
      if (fixed) throw new Refusal("its iterations write to the same place", fixed.result.origin);
      const onward = staysIf ? terminator.then : terminator.otherwise;
      const counting = { step: role.step, slack: bound.slack };
      const { limit } = bound;
      return { loop, body, preheader, roles, position, counting, limit, prefix, onward, used };
    }
  }
  throw new Refusal("it does not begin by comparing a counter with a limit");

  function dependsOnCounters(value: Operand): boolean {
    const slice = body.slice([value]);
    return roles.some(
      ({ kind }, index) => kind === "counter" && slice.has(header.parameters[index]),
    );
  }
}

function findRoles(body: CountedBody, parameters: Variable[], used: Set<Variable>): Role[] {
  const roles = parameters.map((parameter, index): Role | Refusal => {
    try {
      return findRole(body, parameter, body.latch.terminator.inputs[index], used);
    } catch (error) {
      if (error instanceof Refusal) return error;
      throw error;
    }
  });
  for (const { picks, chain } of roles.filter((role) => "picks" in role)) {
    const isComputed = (value: Operand): boolean => value instanceof Variable && !!value.definition;
    const gathersElsewhere = picks.length > 1 || [...chain].some(isComputed);
    for (const pick of picks) {
      for (const other of pick.others) {
        const found = parameters.map((each) => findCompanion(body, each, pick, other, used));
        const position = found.findIndex((companion) => companion !== undefined);
        const isTaken = position >= 0 && "carriers" in roles[position];
        if (position < 0 || isTaken || gathersElsewhere) throw carries(body.originOf(other.phi));
        roles[position] = found[position]!;
      }
    }
  }
  return roles.map((role) => {
    if (role instanceof Refusal) throw role;
    return role;
  });
}

function findRole(
  body: CountedBody,
  parameter: Variable,
  next: Operand,
  used: Set<Variable>,
): Role {
  if (!used.has(parameter)) return { kind: "last" };
  const constants = body.alternativesTo(parameter, next);
  if (constants !== undefined) {
    if (constants.length === 0) return { kind: "unchanged" };
    const [{ value }] = constants;
    if (constants.every((other) => Object.is(other.value, value)))
      return { kind: "reset", value, origin: body.originOf(next) };
    throw carries(body.originOf(next));
  }
  const [base, step] = body.offsetOf(next) ?? [];
  if (base === parameter && step) return { kind: "counter", step };
  return findReduction(body, parameter, next, used);
}

/** For each ordering: the sign of `right - left` when it holds, and whether equality is enough. */
const ORDERINGS: Partial<Record<Operator, { direction: number; isInclusive: boolean }>> = {
  "<": { direction: 1, isInclusive: false },
  "<=": { direction: 1, isInclusive: true },
  ">": { direction: -1, isInclusive: false },
  ">=": { direction: -1, isInclusive: true },
};

/**
 * Reads "`condition` is `staysIf`" as a bound on the counter. It sizes launches; the kernel keeps
 * the test, and the loop itself runs whatever is left.
 */
function readBound(
  condition: Operand,
  staysIf: boolean,
  counter: Variable,
  step: number,
  body: CountedBody,
): { limit: Operand; slack: number } | undefined {
  const definition = condition instanceof Variable ? condition.definition : undefined;
  if (definition?.operator === undefined) return undefined;
  const { operator, inputs } = definition;
  if (operator === "!") return readBound(inputs[0], !staysIf, counter, step, body);
  const side = inputs.findIndex((input) => body.offsetOf(input)?.[0] === counter);
  if (inputs.length !== 2 || side < 0) return undefined;
  const limit = inputs[1 - side];
  const lead = body.offsetOf(inputs[side])![1] * Math.sign(step);
  if (operator === (staysIf ? "!==" : "===")) return { limit, slack: -1 - lead };
  const ordering = ORDERINGS[operator];
  if (ordering === undefined) return undefined;
  const direction = ordering.direction * (side === 0 ? 1 : -1) * (staysIf ? 1 : -1);
  if (direction !== Math.sign(step)) return undefined;
  return { limit, slack: (ordering.isInclusive === staysIf ? 0 : -1) - lead };
}
