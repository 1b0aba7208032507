import { type Activation, type Frame, Node } from "perigord";
import type { LuaLanguage } from "../language";

/** Slots hold values, the cells of shared variables, and the hidden state of loops. */
export type LuaFrame = Frame<unknown>;

/** What an error message calls a value, as in `local 'x'`. */
export interface Name {
  readonly kind: "local" | "upvalue" | "global" | "field" | "method";
  readonly text: string;
}

/** The base of the language's nodes. Most of it serves error messages and stack levels. */
export abstract class LuaNode extends Node {
  /** The offset whose line an error here reports. Helper nodes leave that to their parents. */
  blame: number | undefined = undefined;
  /** Whether the node is a stack level of its own. */
  declare readonly isBuiltin?: boolean;
  /** By thread, while an error handler runs below this node: the stack at the error, which it is to see. */
  declare readonly unwound?: WeakMap<object, readonly Activation[] | undefined>;

  /** A constant of compiled code. */
  get lua(): LuaLanguage {
    return this.getContext().language as LuaLanguage;
  }

  /** The name of the value that a helper of this node indexes. */
  nameReceiver(): Name | undefined {
    return undefined;
  }

  /** Whether the key by which a helper of this node indexes stands in the program. */
  namesKey(): boolean {
    return false;
  }

  /** The name of the value that a helper of this node calls. */
  nameCallee(): Name | undefined {
    return undefined;
  }

  /** The node that this one is a helper of. One that handles a metamethod has none. */
  protected get owner(): LuaNode | undefined {
    const parent = this.getParent();
    return parent instanceof LuaNode ? parent : undefined;
  }
}
