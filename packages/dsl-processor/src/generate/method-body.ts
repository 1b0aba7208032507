import { HAS_MISSED } from "perigord/dsl/support";
import type { Code } from "../model/code";
import { type Execute, FRAME } from "../model/node";
import { mask, type NodePlan } from "./node-plan";
import { Writer } from "./writer";

/** The body of a method that has the node's operands in locals. It notes what else it needs. */
export class MethodBody {
  readonly writer = new Writer(2);
  usesFrame = false;
  /** The words of state that it tests. They are read once, after the children have run. */
  readonly words = new Set<string>();

  constructor(
    readonly plan: NodePlan,
    /** `undefined` in `$specialize`. */
    private readonly execute: Execute | undefined,
  ) {}

  frame(): string {
    this.usesFrame = true;
    return this.plan.local("frame");
  }

  /** Renders code whose parameters are operands. */
  onOperands(code: Code): string {
    const { scope, operandNames } = this.plan;
    return scope.render(code, (index) => (index === FRAME ? this.frame() : operandNames[index]));
  }

  /** A test that some of these bits are set, or that none is. */
  testBits(word: string, bits: number, expected: "some" | "none"): string {
    const comparison = expected === "some" ? "!==" : "===";
    // The slow path changes the state as it goes.
    if (this.execute === undefined) return `(this.$${word} & ${mask(bits)}) ${comparison} 0`;
    this.words.add(word);
    return `(${this.plan.local(word)} & ${mask(bits)}) ${comparison} 0`;
  }

  writeReturn(value: string): void {
    const isVoid = this.execute !== undefined && this.execute.result === undefined;
    this.writer.line(`return ${isVoid ? "void " : ""}${value};`);
  }

  writeTransfer(): void {
    if (this.execute === undefined) return;
    this.writer.line(`${this.plan.framework("transferToInterpreterAndInvalidate")}();`);
  }

  writeSpecializeCall(): void {
    const { plan, execute } = this;
    const args = [...(plan.passesFrame ? [this.frame()] : []), ...plan.operandNames];
    const needsCast = execute?.result !== undefined && plan.node.executes.length > 1;
    const cast = needsCast ? ` as ${plan.scope.render(execute.result)}` : "";
    this.writeReturn(`this.$specialize(${args.join(", ")})${cast}`);
  }

  /** Leaves compiled code, and lets the node change its state. */
  writeSlowPathCall(): void {
    this.writeTransfer();
    this.writeSpecializeCall();
  }

  /** What follows the active cases. A type error that has happened before discards no code. */
  writeNoActiveCase(): void {
    if (this.plan.canMissByType) {
      const check = `this.$checkTypes(${this.plan.operandNames.join(", ")})`;
      this.writer.line(`if ((this.$state & ${mask(HAS_MISSED)}) !== 0) ${check};`);
    }
    this.writeSlowPathCall();
  }

  /** `hasChildren` is false for a shared instance. */
  writeUnsupported(hasChildren: boolean): void {
    const { plan } = this;
    const suppliers = plan.node.operands.map(({ origin }) => {
      if (origin.kind !== "child") return "null";
      return `this.${origin.child}${origin.index === undefined ? "" : `[${origin.index}]!`}`;
    });
    const exception = plan.framework("UnsupportedSpecializationException");
    const created = `throw new ${exception}(${["this", ...plan.operandNames].join(", ")})`;
    if (!hasChildren || suppliers.every((each) => each === "null")) this.writer.line(`${created};`);
    else this.writer.line(this.writer.list(`${created}.suppliedBy([`, suppliers, "]);"));
  }
}
