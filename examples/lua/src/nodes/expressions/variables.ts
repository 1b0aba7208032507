/**
 * Reading variables. A local is in a slot of the frame, and an upvalue in the running closure. If
 * it is both captured and assigned, what is there is its cell. Frames thus never outlive a call.
 */
import { type CapturedVariable, type Cell, Child } from "perigord";
import type { Closures } from "../../runtime/closures";
import type { Closure } from "../../runtime/functions";
import type { LuaTable } from "../../runtime/table";
import type { Value } from "../../runtime/values";
import { Expression } from "../expression";
import type { LuaFrame, Name } from "../lua-node";

export class LocalNode extends Expression {
  /** A hidden slot has no name. */
  constructor(
    readonly slot: number,
    private readonly name?: Name,
  ) {
    super();
  }

  execute(frame: LuaFrame): Value {
    return frame.get(this.slot) as Value;
  }

  override nameValue(): Name | undefined {
    return this.name;
  }
}

export class UpvalueNode extends Expression {
  /** Without an index it is the `f` of the `local function f` that is running. */
  constructor(
    private readonly closures: Closures,
    readonly index: number | undefined,
    private readonly name: string,
  ) {
    super();
  }

  execute(frame: LuaFrame): Value {
    const closure = this.closures.instances.resolve(frame.args[0] as Closure);
    return this.index === undefined ? closure : (closure.captures[this.index] as Value);
  }

  override nameValue(): Name {
    return { kind: "upvalue", text: this.name };
  }
}

export class SharedVariableNode extends Expression {
  /** The local or the upvalue that holds the cell. */
  @Child private holder: Expression;

  constructor(
    readonly variable: CapturedVariable<Value>,
    holder: Expression,
  ) {
    super();
    this.holder = holder;
  }

  execute(frame: LuaFrame): Value {
    return this.variable.read(this.holder.execute(frame) as unknown as Cell<Value>);
  }

  override nameValue(): Name | undefined {
    return this.holder.nameValue();
  }
}

/** A first operand that is read only once the second has been evaluated into a hidden slot. */
export class LateOperandNode extends Expression {
  @Child private first: Expression;
  @Child private second: Expression;

  constructor(
    first: Expression,
    second: Expression,
    readonly slot: number,
  ) {
    super();
    this.first = first;
    this.second = second;
  }

  execute(frame: LuaFrame): Value {
    frame.set(this.slot, this.second.execute(frame));
    return this.first.execute(frame);
  }

  override nameValue(): Name | undefined {
    return this.first.nameValue();
  }
}

/** The table that holds the running function's globals. */
export class EnvironmentNode extends Expression {
  constructor(private readonly closures: Closures) {
    super();
  }

  execute(frame: LuaFrame): LuaTable {
    return this.closures.environments.resolve((frame.args[0] as Closure).environment);
  }
}

/** `...` */
export class VarargsNode extends Expression {
  /** `start` is the place of the first extra argument. */
  constructor(readonly start: number) {
    super();
  }

  execute(frame: LuaFrame): Value {
    return frame.args[this.start] as Value;
  }

  /** The compiler knows how many arguments a call has, so this copies nothing. */
  override evaluateAll(frame: LuaFrame): Value[] {
    return frame.args.slice(this.start) as Value[];
  }
}
