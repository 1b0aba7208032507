/** The ways to run a lowered function, and what is compared between them. */
import { inspect } from "node:util";
import { Context, type EngineEvent, Language, type Mode, type RootNode } from "perigord";
import { type IrFunction, lookupFunction, makeClosure, verifyIr } from "perigord/ir";
import type { Log } from "./corpus/support";
import { irOf, lower } from "./harness";

export type Case = (n: number, log: Log) => unknown;
type Callable = (...args: unknown[]) => unknown;

// eslint-disable-next-line @typescript-eslint/no-explicit-any -- An operand can be anything.
type Loose = any;

const INPUTS = [0, 1, 2, 3];

function show(value: unknown) {
  return typeof value === "function" ? "function" : inspect(value, { depth: 5 });
}

/** The effects, then the result or the error, for each input. */
export function observe(run: Case) {
  return INPUTS.map((n) => {
    const events: string[] = [];
    try {
      events.push(`returns ${show(run(n, (value) => (events.push(show(value)), value)))}`);
    } catch (error) {
      // The engine's own messages quote the source text, which differs between tiers.
      const { name, message } = Object(error);
      events.push(`throws ${name === "TypeError" ? name : (message ?? show(error))}`);
    }
    return events;
  });
}

/** Runs a function through its IR, and likewise all that it calls or constructs. */
export function evaluated(fn: unknown): Callable {
  const found = lookupFunction(fn);
  if (found === undefined || !("ir" in found)) return fn as Callable;
  return makeClosure(redirected(found.ir), found.captured);
}

function accessor(object: unknown, key: PropertyKey, kind: "Getter" | "Setter") {
  return object == null
    ? undefined
    : Reflect.get(Object.prototype, `__lookup${kind}__`).call(object, key);
}

const REDIRECTS: Record<string, (...args: Loose[]) => unknown> = {
  call: (fn, self, ...args) => Reflect.apply(evaluated(fn), self, args),
  apply: (fn, self, args) => Reflect.apply(evaluated(fn), self, args),
  new: (type, ...args) =>
    evaluated(type) === type
      ? new type(...args)
      : evaluated(type).apply(Object.create(type.prototype), args),
  getter(object, key) {
    const getter = accessor(object, key, "Getter");
    return getter ? evaluated(getter).call(object) : object[key];
  },
  setter(object, key, value) {
    const setter = accessor(object, key, "Setter");
    return setter ? evaluated(setter).call(object, value) : (object[key] = value);
  },
};

const redirections = new WeakMap<IrFunction, IrFunction>();

function redirected(ir: IrFunction): IrFunction {
  if (redirections.has(ir)) return redirections.get(ir)!;
  expect(verifyIr(ir)).toEqual([]);
  const constants = [...ir.constants];
  const constant = (value: unknown) => ~(constants.push(value) - 1);
  const code = ir.code.map((instruction) => {
    const redirect = REDIRECTS[instruction.opcode];
    if (redirect === undefined) return instruction;
    const operands = [constant(redirect), constant(undefined), ...instruction.operands];
    return { ...instruction, opcode: "call" as const, operands };
  });
  redirections.set(ir, { ...ir, constants, code });
  return redirections.get(ir)!;
}

const ROOT_SOURCE = `
  import { type Context, type Frame, RootNode } from "perigord/runtime";
  export class CaseRoot extends RootNode {
    constructor(context: Context, readonly run: (n: unknown, log: unknown) => unknown) {
      super(context, run.name);
    }
    execute(frame: Frame) {
      const { run } = this;
      return run(frame.args[0], frame.args[1]);
    }
  }`;

let CaseRoot: (new (context: Context, run: Case) => RootNode) | undefined;

class NoLanguage extends Language {
  parse(): never {
    throw new Error("The tests build their own trees.");
  }
}

/** What is observed in each of several rounds through a root node, and what the compiler did. */
export function observeCompiled(run: Case, mode: Mode) {
  if (CaseRoot === undefined) {
    const lowered = lower({ root: ROOT_SOURCE });
    lowered.register();
    CaseRoot = lowered.load("root").CaseRoot;
  }
  irOf(run);
  const events: EngineEvent[] = [];
  const context = new Context(NoLanguage, {
    mode,
    strict: true,
    listener: (event) => events.push(event),
  });
  const target = new CaseRoot!(context, run).getCallTarget();
  const length = mode === "deopt-stress" ? 8 : 2;
  const rounds = Array.from({ length }, () => observe((n, log) => target.call([n, log])));
  const notes = events.flatMap((event) => (event.kind === "compilation" ? event.notes : []));
  // A case that stayed a call would be compared with itself.
  expect(notes.filter(({ message }) => message.startsWith(`${run.name} stays a call`))).toEqual([]);
  const count = (kind: string) => events.filter((event) => event.kind === kind).length;
  return { rounds, compilation: count("compilation"), exit: count("exit") };
}
