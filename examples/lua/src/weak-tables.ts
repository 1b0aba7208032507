/**
 * Weak tables. They are ordinary tables, whose dead entries a collection removes. That needs the locals
 * of all callers, which costs speed from then on. So a program gets one only if it asks for it, if its weak
 * tables have grown large, or if it has allocated a great deal.
 */
import {
  type CallStack,
  CallTarget,
  Continuation,
  Frame,
  NeverInline,
  Node,
  RootNode,
  Shape,
  type Source,
} from "perigord";
import { BlockNode } from "perigord/nodes";
import type { LuaLanguage } from "./language";
import { FunctionRoot } from "./nodes/roots";
import { LuaTable } from "./runtime/table";
import type { Value } from "./runtime/values";

const MB = 2 ** 20;
/** In entries. */
const LARGE = 16_384;
/** A collection's time goes with the objects that it reaches. It is due after so many bytes for each. */
const PATIENCE = 2000;
const LEAST_PERIOD = 4 * MB;
/** In bytes: for the first collection, with and without growth of the weak tables. */
const FIRST_PERIOD = { grown: 256 * MB, idle: 2048 * MB };

/** The function's name, but not in a string, as a key, or with an option that collects nothing. */
const ASKS_FOR_COLLECTION = /\bcollectgarbage\b(?!["']|\s*=|[\s(]*["'](?:count|stop|restart|set))/;

@NeverInline
export class WeakTables {
  /** Those that `setmetatable` has made weak. They only tell when a collection is due. */
  private tables = new Set<LuaTable>();
  private entriesLeft = 0;
  /** How many objects the last collection reached. It is absent while collections cost speed. */
  private reached: number | undefined = undefined;
  private lastLook = 0;
  private namesMode = false;
  private namesCollector = false;

  constructor(private readonly lua: LuaLanguage) {}

  add(table: LuaTable): void {
    this.tables.add(table);
  }

  /** Code that is already compiled has dropped its locals, so a program that may ask prepares early. */
  noteSource({ text }: Source): void {
    this.namesMode ||= text.includes("__mode");
    this.namesCollector ||= ASKS_FOR_COLLECTION.test(text);
    if (!this.namesMode || !this.namesCollector) return;
    this.reached ??= 0;
    this.lua.context.heap.watchClosely();
  }

  isDue(allocated: number): boolean {
    if (Math.abs(allocated - this.lastLook) < MB / 4 + this.tables.size * 100) return false;
    this.lastLook = allocated;
    const { reached, entriesLeft } = this;
    const growth = this.countEntries() - entriesLeft;
    if (growth >= Math.max(LARGE, (reached ?? 0) / 2)) return true;
    if (reached !== undefined) return allocated >= Math.max(LEAST_PERIOD, PATIENCE * reached);
    return allocated >= (growth > this.tables.size ? FIRST_PERIOD.grown : FIRST_PERIOD.idle);
  }

  /** `location` is where the innermost function is. */
  collect(location: Node): void {
    const { heap, stack } = this.lua.context;
    heap.watchClosely();
    this.reached ??= 0;
    if (stack.hasHiddenLocals()) return;
    const places = new Map(placesOn(stack, location));
    const weak = new Set<LuaTable>();
    const reached = heap.findReachable((object) => {
      if (object instanceof LuaTable) {
        if (modeOf(object) !== "") weak.add(object);
        return strongContents(object);
      }
      if (object instanceof Continuation && object.state === "suspended")
        for (const [slots, place] of placesOn(object)) places.set(slots, place);
      if (object instanceof Frame) return variablesOf(object, places.get(object.slots));
      // The engine's caches may still hold what the program has dropped.
      return object === this ||
        object instanceof Node ||
        object instanceof CallTarget ||
        object instanceof Shape
        ? []
        : undefined;
    });
    for (const table of weak) sweep(table, reached);
    this.tables = weak;
    this.reached = reached.size;
    this.entriesLeft = this.countEntries();
  }

  private countEntries(): number {
    let count = this.tables.size;
    for (const table of this.tables) count += table.capacity();
    return count;
  }
}

/**
 * Where each function on a stack is, by the slots of its frame. A language that stores a frame itself
 * anywhere has its running loops keep their locals in memory.
 */
function placesOn(stack: CallStack | Continuation, top?: Node): [unknown[], Node | undefined][] {
  const activations = stack.activations();
  return stack
    .frames()
    .map(({ slots }, depth) => [slots, (depth === 0 && top) || activations[depth].location]);
}

function modeOf({ metatable }: LuaTable): string {
  const mode = metatable?.get("__mode");
  return typeof mode === "string" ? mode : "";
}

/** As in Lua 5.1, the value of a weak key is strong even if it leads back to that key. */
function strongContents(table: LuaTable): unknown[] {
  const mode = modeOf(table);
  const [holdsKeys, holdsValues] = [!mode.includes("k"), !mode.includes("v")];
  const contents: unknown[] = [table.metatable];
  table.forEach((key, value) => {
    if (holdsKeys && typeof key === "object") contents.push(key);
    if (holdsValues && typeof value === "object") contents.push(value);
  });
  return contents;
}

/** A slot keeps its value after the variable's scope has ended. */
function variablesOf({ root, args, slots }: Frame, location: Node | undefined): unknown[] {
  const offset = location instanceof RootNode ? undefined : location?.getSourceSection()?.start;
  if (!(root instanceof FunctionRoot) || offset === undefined) return [...args, ...slots];
  const variables = [
    ...slots,
    args[0],
    ...(root.plan.usesVarargs ? args.slice(root.plan.parameterCount + 1) : []),
  ];
  for (const [{ scopeStart, scopeEnd }, slot] of root.plan.slots)
    if (offset < scopeStart || offset >= scopeEnd) variables[slot] = undefined;
  for (const block of blocksBeside(location!))
    for (const slot of block.locals) variables[slot] = undefined;
  return variables;
}

/** The blocks of a node's function that it is not in. Their slots include hidden ones, as a loop's. */
function blocksBeside(location: Node): BlockNode<unknown>[] {
  const around = new Set<Node>();
  for (let node: Node | undefined = location; node !== undefined; node = node.getParent())
    around.add(node);
  const nodes: Node[] = [location.getRoot()!];
  for (const node of nodes) for (const child of node.getChildren()) nodes.push(child);
  return nodes.filter(
    (node): node is BlockNode<unknown> => node instanceof BlockNode && !around.has(node),
  );
}

function sweep(table: LuaTable, reached: ReadonlySet<object>): void {
  const isAlive = (value: Value | object): boolean =>
    typeof value !== "object" || reached.has(value);
  if (modeOf(table).includes("v")) {
    table.forEach((key, value) => {
      if (!isAlive(value)) table.set(key, undefined);
    });
  }
  table.releaseKeys(isAlive);
}
