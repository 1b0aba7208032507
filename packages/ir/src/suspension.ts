/**
 * Which functions may lead to a suspension, and so must not run as ordinary JavaScript while a guest
 * can be suspended. Those are the ones from which calls lead to `canUnwind`, as every guest call does.
 * A method call may go to any method of its name, and the call of a value to anything.
 */
import { canUnwind, registeredIr } from "perigord/runtime/internal";
import type { Closure, IrFunction } from "./instructions";
import { lookupFunction, methodsNamed } from "./library";

/** The methods of these are the host's. Lowering has made loops of those that call back. */
const HOST_CLASSES: ReadonlySet<unknown> = new Set(["Array", "Map", "RegExp", "Set", "String"]);

/** Like the rest of the library, the answers are kept for the process, until it gets more code. */
let answers = new WeakMap<IrFunction, boolean>();
let bodies = new WeakMap<object, Closure | null>();
let moduleCount = 0;

/** The IR by which to run a function, if a suspension may come out of it. */
export function suspendableBodyOf(fn: unknown): Closure | undefined {
  if (moduleCount !== registeredIr().length) {
    [answers, bodies, moduleCount] = [new WeakMap(), new WeakMap(), registeredIr().length];
  }
  const known = bodies.get(fn as object);
  if (known !== undefined || typeof fn !== "function") return known ?? undefined;
  const body = bodyOf(fn);
  const result = body !== undefined && leadsToSuspension(body.ir) ? body : undefined;
  bodies.set(fn, result ?? null);
  return result;
}

export function mayMethodSuspend(name: string): boolean {
  return methodsNamed(name).some((method) => suspendableBodyOf(method) !== undefined);
}

function bodyOf(fn: unknown): Closure | undefined {
  const found = lookupFunction(fn);
  const body = found === undefined || "ir" in found ? found : found.suspendable?.();
  return body !== undefined && "ir" in body ? body : undefined;
}

function leadsToSuspension(start: IrFunction): boolean {
  const reached = new Set([start]);
  for (const ir of reached) {
    if (answers.get(ir) === false) continue;
    const callees = answers.get(ir) ? undefined : calleesOf(ir);
    if (callees === undefined || callees.includes(canUnwind)) {
      answers.set(start, true).set(ir, true);
      return true;
    }
    for (const callee of callees) {
      const body = bodyOf(callee);
      if (body !== undefined) reached.add(body.ir);
    }
  }
  for (const ir of reached) answers.set(ir, false);
  return false;
}

/** Gives `undefined` if the function may call anything. */
function calleesOf({ code, constants }: IrFunction): unknown[] | undefined {
  const callees: unknown[] = [];
  for (let position = 0; position < code.length; position++) {
    const { opcode, operands } = code[position];
    if (opcode !== "call" && opcode !== "apply") continue;
    if (operands[0] < 0) {
      callees.push(constants[~operands[0]]);
      continue;
    }
    const load = code.findLast(({ result }, at) => at < position && result === operands[0]);
    // Without a receiver it is no method, whatever was last loaded into the register.
    if (load?.opcode !== "method" || load.operands[1] >= 0 || load.operands[0] !== operands[1])
      return;
    const [, name, declared] = load.operands.map((operand) => constants[~operand]);
    if (HOST_CLASSES.has(declared)) continue;
    const methods = methodsNamed(name as string);
    // Then it is the host's, unless it is a function that a field holds.
    if (methods.length === 0 && declared === undefined && load.operands[0] >= 0) return;
    callees.push(...methods);
  }
  return callees;
}
