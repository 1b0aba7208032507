/**
 * Locals and upvalues by number. Two things that make Lua fast stand in the way: compiled code keeps
 * its locals to itself, and a closure gets a mere copy of a variable that is never assigned. So
 * `LuaLanguage.load` gives both up for a program that names these functions. Where that comes too
 * late, they raise an error.
 */
import { type Cell, type Node, TraversalNode } from "perigord";
import type { BuiltinNode } from "../../nodes/builtin";
import type { LuaFrame } from "../../nodes/lua-node";
import type { FunctionPlan, FunctionRoot } from "../../nodes/roots";
import { type LoopIterator, PAIRS } from "../../nodes/statements/loops";
import { Closure } from "../../runtime/functions";
import type { LuaTable } from "../../runtime/table";
import { type Arguments, NO_VALUES, type Result, type Value } from "../../runtime/values";
import type { Variable } from "../../syntax/tree";
import { ChosenThread } from "./threads";

interface Binding {
  readonly name: string;
  readonly value: Value;
  /** Absent if the program's code has copies of the value, which an assignment would miss. */
  readonly set?: (value: Value) => void;
}

/** @NeverInline */
export function getlocal(node: BuiltinNode, args: Arguments): Result {
  const local = chosenLocal(node, args);
  return local && [local.name, local.value];
}

/** @NeverInline */
export function setlocal(node: BuiltinNode, args: Arguments): Result {
  const local = chosenLocal(node, args);
  const value = node.any(args, 3 + new ChosenThread(node, args).shift);
  return local && assign(node, local, value);
}

/** @NeverInline */
export function getupvalue(node: BuiltinNode, args: Arguments): Result {
  const upvalue = chosenUpvalue(node, args);
  return upvalue ? [upvalue.name, upvalue.value] : NO_VALUES;
}

/** @NeverInline */
export function setupvalue(node: BuiltinNode, args: Arguments): Result {
  const value = node.any(args, 3);
  const upvalue = chosenUpvalue(node, args);
  return upvalue ? assign(node, upvalue, value) : NO_VALUES;
}

function assign(node: BuiltinNode, { name, set }: Binding, value: Value): string {
  if (set === undefined) node.fail(`cannot assign '${name}': it was compiled as a constant`);
  set(value);
  return name;
}

function chosenUpvalue(node: BuiltinNode, args: Arguments): Binding | undefined {
  const number = node.integer(args, 2);
  const closure = node.function(args, 1);
  if (!(closure instanceof Closure)) return undefined;
  const { plan } = closure.target.root as FunctionRoot;
  const variable = plan.upvalues[number - 1];
  if (variable === undefined) return undefined;
  const index = plan.captures.indexOf(variable);
  return bind(plan, variable, index < 0 ? closure : closure.captures[index]);
}

function chosenLocal(node: BuiltinNode, args: Arguments): Binding | undefined {
  const thread = new ChosenThread(node, args);
  const distance = node.integer(args, 1 + thread.shift);
  const level = distance < 0 ? undefined : thread.levels(distance + 1)[distance];
  if (level === undefined) node.badArgument(1 + thread.shift, "level out of range");
  const number = node.integer(args, 2 + thread.shift);
  if (level.depth === undefined || level.node === undefined) return undefined;
  node.getContext().stack.exposeLocals();
  const frame = thread.stack.frames(level.depth + 1)[level.depth];
  if (frame.args[0] !== level.closure) node.fail("the locals of that level were compiled away");
  return localsOf(node, frame, level.node)[number - 1];
}

/** The locals that are in scope at `location`, numbered as PUC Lua's registers are. */
function localsOf(node: BuiltinNode, frame: LuaFrame, location: Node): Binding[] {
  const { plan } = frame.root as FunctionRoot;
  const offset = location.getSourceSection()!.start;
  // A closure over the frame itself would have every running loop keep its locals in memory.
  const { slots } = frame;
  const inSlot = (name: string, slot: number): Binding => ({
    name,
    value: slots[slot] as Value,
    set: (value) => void (slots[slot] = value),
  });
  const locals: Binding[] = [];
  for (const [variable, slot] of plan.slots) {
    const { name, scopeStart, scopeEnd, isCaptured } = variable;
    if (offset < scopeStart || offset >= scopeEnd) continue;
    const states = (plan.loopStates.get(variable) ?? []).map((state) =>
      "slot" in state ? inSlot(state.name, state.slot) : state,
    );
    locals.push(...withRealIterator(node, states));
    locals.push(isCaptured ? bind(plan, variable, frame.get(slot)) : inSlot(name, slot));
  }
  if (plan.hasUnnamedArg) {
    const extras = frame.args.slice(plan.parameterCount + 1) as Value[];
    const value = plan.usesVarargs ? undefined : node.lua.newList(extras);
    value?.set("n", extras.length);
    locals.splice(plan.parameterCount, 0, { name: "arg", value });
  }
  return locals;
}

/** A loop replaces the standard iterators by marks, and the key of `pairs` by a position. */
function withRealIterator({ lua }: BuiltinNode, states: Binding[]): Binding[] {
  const [generator, table, control] = states;
  const iterator = generator?.value as LoopIterator;
  if (typeof iterator !== "symbol") return states;
  const key =
    iterator === PAIRS
      ? new TraversalNode<Value>().keyAt(table.value as LuaTable, control.value as number)
      : control.value;
  return [
    { name: generator.name, value: iterator === PAIRS ? lua.next : lua.ipairsStep },
    { name: table.name, value: table.value },
    { name: control.name, value: key as Value },
  ];
}

/** `held` is a captured variable's cell, or else the copy of its value. */
function bind(plan: FunctionPlan, variable: Variable, held: unknown): Binding {
  const { name } = variable;
  const shared = plan.sharedVariable(variable);
  if (shared === undefined) return { name, value: held as Value };
  const cell = held as Cell<Value>;
  return { name, value: cell.value, set: (value) => shared.write(cell, value) };
}
