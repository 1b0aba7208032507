import { isHostStackOverflow } from "perigord/runtime/internal";
import { makeClosure } from "./evaluator";
import type { IrFunction } from "./instructions";
import type { StoredModule } from "./module";
import { SUPPORT, type SupportName } from "./support";
import { Link, parseIr } from "./text";

/** Code got hot while its modules were still loading, or names a global that this host lacks. */
export class UninitializedBinding extends Error {}

/** Decodes the functions of one module, and replaces their links by the values they stand for. */
export class Linker {
  private readonly innerIr = new Map<string, IrFunction>();
  private readonly innerFunctions = new Map<string, unknown>();

  constructor(private readonly module: StoredModule) {}

  decode(text: string, file: string): IrFunction {
    try {
      return this.link(parseIr(text, file));
    } catch (error) {
      // Some of these are only half linked. The stack may have overflowed, too.
      this.innerIr.clear();
      this.innerFunctions.clear();
      throw error;
    }
  }

  binding(name: string): unknown {
    let value: unknown;
    try {
      value = this.module.bindings[name]();
    } catch (error) {
      if (isHostStackOverflow(error)) throw error;
      throw new UninitializedBinding(`${name} has no value yet`, { cause: error });
    }
    if (value !== undefined || name.endsWith("?")) return value;
    throw new UninitializedBinding(`${name} has no value yet`);
  }

  /** The value of a binding, or `undefined` while it has none. */
  valueIfAny(name: string): unknown {
    try {
      return this.binding(name);
    } catch (error) {
      if (error instanceof UninitializedBinding) return undefined;
      throw error;
    }
  }

  private link(ir: IrFunction): IrFunction {
    const constants = ir.constants as unknown[];
    constants.forEach((constant, index) => {
      if (constant instanceof Link) constants[index] = this.resolve(constant);
    });
    return ir;
  }

  private resolve({ kind, name }: Link): unknown {
    if (kind === "binding") return this.binding(name);
    if (kind === "support") return SUPPORT[name as SupportName];
    if (!this.innerIr.has(name)) {
      const { code, file } = this.module.inner[name];
      const ir = parseIr(code, file);
      // Both are recorded before linking, since the function may be recursive.
      this.innerIr.set(name, ir);
      if (kind === "function") this.innerFunctions.set(name, makeClosure(ir, []));
      this.link(ir);
    }
    return (kind === "ir" ? this.innerIr : this.innerFunctions).get(name);
  }
}
