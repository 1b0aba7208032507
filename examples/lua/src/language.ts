import {
  Assumption,
  type CallTarget,
  type Context,
  type GuestException,
  Inline,
  Language,
  NAMED_KEYS,
  NeverInline,
  type Node,
  type ScriptFlags,
  Shape,
  Source,
  transferToInterpreterAndInvalidate,
} from "perigord";
import { loadBinary } from "./binary-chunks";
import { LuaInspector } from "./inspector";
import { LuaInterop } from "./interop/interop";
import { openLibraries } from "./library";
import { NextNode, IpairsStepNode } from "./library/base/iteration";
import type { OpenFiles } from "./library/io/open-files";
import { newBuiltinNode } from "./nodes/builtin";
import { BuiltinRoot, ProgramRoot } from "./nodes/roots";
import { CoroutineCall } from "./runtime/coroutine";
import { describeUncaught } from "./runtime/errors";
import { Builtin, type BuiltinDefinition, type Closure } from "./runtime/functions";
import { LuaTable } from "./runtime/table";
import { typeName, Userdata, type Value } from "./runtime/values";
import { parseCached } from "./syntax/tree-cache";
import { translate } from "./translator/translator";
import { WeakTables } from "./weak-tables";

/** Where a chunk comes from. A module is a file that `require` loads. */
export type Origin = "text" | "file" | "module";

/** What messages call the text of `-e`. */
const COMMAND_LINE = "(command line)";

/**
 * Lua 5.1. Each context has its own instance, which holds all of the guest's global state.
 * The README has a tour of the source.
 */
@NeverInline
export class LuaLanguage extends Language<Value> {
  static override readonly encoding = "bytes";
  static override readonly takesArguments = true;
  static override readonly scriptFlags: ScriptFlags = {
    eval: {
      short: "e",
      value: "TEXT",
      help: "run TEXT before FILE, or in its place",
      isProgram: true,
      source: (text) => new Source(COMMAND_LINE, text),
    },
    require: {
      short: "l",
      value: "NAME",
      help: "require the module NAME first",
      source: (name) => new Source(COMMAND_LINE, `require "${name.replace(/["\\\n\r]/g, "\\$&")}"`),
    },
  };
  static override readonly capabilities = ["io", "os", "require"];

  readonly emptyShape = Shape.empty({ objects: LuaTable });
  /** Each holds until some table gets the key of its event. Until then nobody looks for handlers. */
  readonly unusedEvents = Object.freeze({
    newIndex: this.emptyShape.assumeUnused("__newindex"),
    equal: this.emptyShape.assumeUnused("__eq"),
    metatable: this.emptyShape.assumeUnused("__metatable"),
    mode: this.emptyShape.assumeUnused("__mode"),
  });

  readonly weakTables = new WeakTables(this);

  readonly hasNoHostData = new Assumption("the host has given no data");

  /** While it holds, the metatable of a table that compiled code knows, such as a class, is known. */
  readonly metatablesAreSetOnce = new Assumption("no metatable is replaced");

  readonly globals = this.newTable();
  private readonly mainThread = { environment: this.globals };
  /** `package.loaded` */
  readonly loaded = this.newTable();
  readonly stringMetatable = this.newTable();
  /** Holds until `debug.setmetatable` changes the metatable of a whole type. */
  readonly typesKeepMetatables = new Assumption("the basic types keep their metatables");
  /** Made by `debug.getregistry`. */
  registry: LuaTable | undefined = undefined;
  readonly next = this.newBuiltin("next", NextNode);
  readonly ipairsStep = this.newBuiltin("ipairs", IpairsStepNode);
  /** There if `io` is granted. */
  files: OpenFiles | undefined = undefined;
  /** From then on a debugger or `debug` may assign any variable, so no closure gets a mere copy. */
  isInspected = false;
  /** How many calls of `pcall` and `xpcall` are running, on the present guest stack. */
  protectedCalls = 0;

  private readonly typeMetatables = new Map<string, LuaTable | undefined>([
    ["string", this.stringMetatable],
  ]);
  private readonly builtinTargets = new Map<BuiltinDefinition, CallTarget>();
  private readonly addresses = new WeakMap<object, string>();
  private addressCount = 0;

  constructor(context: Context) {
    super(context);
    context.stack.addState((saved: number = 0) => {
      const count = this.protectedCalls;
      this.protectedCalls = saved;
      return count;
    });
    openLibraries(this);
  }

  /** What newly loaded chunks get as their globals. `setfenv(0, t)` changes it for the running thread. */
  get environment(): LuaTable {
    return this.thread().environment;
  }

  set environment(table: LuaTable) {
    this.thread().environment = table;
  }

  private thread(): { environment: LuaTable } {
    const { continuation } = this.context.stack;
    return continuation instanceof CoroutineCall ? continuation.coroutine : this.mainThread;
  }

  parse(source: Source): CallTarget<Value> {
    const args = source.name === COMMAND_LINE ? undefined : this.context.commandLine?.args;
    return new ProgramRoot(this.context, this.load(source), args ?? []).getCallTarget();
  }

  /** Makes a chunk a function, or throws a `LuaSyntaxError`. A file may start with a `#` line. */
  load(source: Source, origin: Origin = "file"): Closure {
    const binary = loadBinary(this, source, origin !== "text");
    if (binary !== undefined) return binary;
    this.weakTables.noteSource(source);
    const chunk = parseCached(source, origin !== "text");
    const { getlocal, setlocal, setupvalue } = chunk.debugFields;
    if (getlocal || setlocal) this.context.stack.exposeLocals();
    const assigns = setlocal || setupvalue;
    // Libraries name these for other versions of Lua, which must not slow all that is loaded later.
    if (assigns && origin !== "module") this.isInspected = true;
    return translate(this, source, chunk, assigns || this.isInspected).newClosure(this.environment);
  }

  override createInspector(): LuaInspector {
    this.isInspected = true;
    return new LuaInspector(this);
  }

  override createInterop(): LuaInterop {
    return new LuaInterop(this);
  }

  override hasWeakReferences(): boolean {
    return !this.unusedEvents.mode.isValid();
  }

  override isCollectionDue(allocated: number): boolean {
    return this.weakTables.isDue(allocated);
  }

  override collect(location: Node): void {
    this.weakTables.collect(location);
  }

  override dispose(): void {
    this.files?.closeAll();
  }

  override nameSource(path: string): string {
    return path;
  }

  override formatError(error: GuestException, command: string): string {
    return `${command}: ${describeUncaught(error)}`;
  }

  @Inline
  newTable(): LuaTable {
    return new LuaTable(this.emptyShape);
  }

  newList(values: readonly Value[]): LuaTable {
    const table = this.newTable();
    table.setList([undefined, ...values]);
    return table;
  }

  newBuiltin(name: string, definition: BuiltinDefinition, upvalue?: unknown): Builtin {
    return new Builtin(name, definition, upvalue);
  }

  /** Adds builtins to a table, by default a new one. */
  newLibrary(
    definitions: Readonly<Record<string, BuiltinDefinition>>,
    upvalue?: unknown,
    table: LuaTable = this.newTable(),
  ): LuaTable {
    for (const [name, definition] of Object.entries(definitions)) {
      table.set(name, this.newBuiltin(name, definition, upvalue), NAMED_KEYS);
    }
    return table;
  }

  @Inline
  metatableOf(value: Value): LuaTable | undefined {
    if (value instanceof LuaTable) return value.metatable;
    if (typeof value === "string" && this.typesKeepMetatables.isValid())
      return this.stringMetatable;
    if (value instanceof Userdata) return value.metatable;
    return this.typesKeepMetatables.isValid() ? undefined : this.typeMetatable(value);
  }

  private typeMetatable(value: Value): LuaTable | undefined {
    return this.typeMetatables.get(typeName(value));
  }

  setTypeMetatable(type: string, metatable: LuaTable | undefined): void {
    if (metatable === this.typeMetatables.get(type)) return;
    this.typesKeepMetatables.invalidate();
    this.typeMetatables.set(type, metatable);
  }

  @Inline
  setMetatable(object: LuaTable | Userdata, metatable: LuaTable | undefined): void {
    if (this.metatablesAreSetOnce.isValid() && object.metatable !== undefined) {
      transferToInterpreterAndInvalidate();
      this.metatablesAreSetOnce.invalidate();
    }
    object.metatable = metatable;
  }

  /** For call sites that meet too many builtins to have a node for each. */
  targetOf({ name, definition }: Builtin): CallTarget {
    if (!this.builtinTargets.has(definition)) {
      this.builtinTargets.set(
        definition,
        new BuiltinRoot(this.context, name, newBuiltinNode(definition)).getCallTarget(),
      );
    }
    return this.builtinTargets.get(definition)!;
  }

  /** What stands for an object's address in its text. */
  addressOf(object: object): string {
    if (!this.addresses.has(object))
      this.addresses.set(object, `0x${(++this.addressCount * 16).toString(16).padStart(8, "0")}`);
    return this.addresses.get(object)!;
  }
}
