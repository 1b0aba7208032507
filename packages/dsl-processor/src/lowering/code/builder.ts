import {
  Link,
  NO_REGISTER,
  type Opcode,
  type IrOperand,
  type Operator,
  type PrimitiveType,
  printConstant,
  type SupportName,
} from "perigord/ir";

export class Label {
  position = -1;
}

/** An instruction whose targets are still labels, and whose registers are still unlimited. */
export interface Draft {
  readonly opcode: Opcode;
  result: number;
  readonly operands: readonly IrOperand[];
  readonly handler: Label | undefined;
  readonly line: number;
  operator?: Operator;
  type?: PrimitiveType;
  target?: Label;
  otherwise?: Label;
  unroll?: boolean;
}

const PRIMITIVE_TYPES = ["number", "bigint", "string", "boolean"] as const;
const CANNOT_THROW = new Set<Opcode | Operator>([
  ...(["move", "array", "closure", "loop", "jump", "branch", "catch", "return"] as const),
  ...(["!", "typeof", "===", "!=="] as const),
]);

/** Appends instructions. Each value gets a register of its own, and `assemble` packs them. */
export class Builder {
  readonly drafts: Draft[] = [];
  readonly constants: unknown[] = [];
  line = 0;
  /** Where the exceptions of the next instructions go. */
  handler: Label | undefined = undefined;
  private registerCount = 1;
  private readonly constantOperands = new Map<string, IrOperand>();
  private readonly operatorTypes = new Map<IrOperand, PrimitiveType | undefined>();
  /** The last instruction, while it is the only writer of its result. */
  private lastComputed: Draft | undefined = undefined;

  register(): number {
    return this.registerCount++;
  }

  constant(value: unknown): IrOperand {
    const key = printConstant(value);
    let operand = this.constantOperands.get(key);
    if (operand === undefined) {
      operand = ~(this.constants.push(value) - 1);
      this.constantOperands.set(key, operand);
    }
    return operand;
  }

  get undefined(): IrOperand {
    return this.constant(undefined);
  }

  /** An instruction with a result, which goes to a new register. */
  compute(opcode: Opcode, ...operands: IrOperand[]): IrOperand {
    return (this.lastComputed = this.append(opcode, this.register(), operands)).result;
  }

  operator(
    operator: Operator,
    type: PrimitiveType | undefined,
    ...operands: IrOperand[]
  ): IrOperand {
    const draft = this.append("operator", this.register(), operands, operator);
    draft.type = type;
    this.operatorTypes.set(draft.result, type);
    return (this.lastComputed = draft).result;
  }

  /** The type of a literal or of an operator's result: known without asking the checker. */
  typeOf(operand: IrOperand): PrimitiveType | undefined {
    if (operand >= 0) return this.operatorTypes.get(operand);
    const type = typeof this.constants[~operand];
    return PRIMITIVE_TYPES.find((each) => each === type);
  }

  get(object: IrOperand, name: string | number): IrOperand {
    return this.compute("get", object, this.constant(name));
  }

  callMethod(object: IrOperand, name: string, ...args: IrOperand[]): IrOperand {
    return this.compute(
      "call",
      this.compute("method", object, this.constant(name)),
      object,
      ...args,
    );
  }

  callSupport(name: SupportName, ...args: IrOperand[]): IrOperand {
    return this.compute("call", this.constant(new Link("support", name)), this.undefined, ...args);
  }

  /** An instruction without a result. */
  perform(opcode: Opcode, ...operands: IrOperand[]): void {
    this.append(opcode, NO_REGISTER, operands);
  }

  move(register: number, value: IrOperand): void {
    this.append("move", register, [value]);
  }

  /** A new register, for a value that will change. */
  variable(initial: IrOperand): number {
    const register = this.register();
    this.move(register, initial);
    return register;
  }

  /** Like `move`, for a value that is not used again: it is computed in place where possible. */
  assign(register: number, value: IrOperand): void {
    if (this.lastComputed?.result === value) this.lastComputed.result = register;
    else this.move(register, value);
    this.lastComputed = undefined;
  }

  /** Keeps `assign` from taking this value away from its register. */
  retain(value: IrOperand): IrOperand {
    this.lastComputed = undefined;
    return value;
  }

  bind(label: Label): Label {
    label.position = this.drafts.length;
    this.lastComputed = undefined;
    return label;
  }

  jump(target: Label): void {
    this.append("jump", NO_REGISTER, []).target = target;
  }

  branch(condition: IrOperand, target: Label, otherwise: Label, unroll: boolean = false): void {
    if (condition < 0 && !(this.constants[~condition] instanceof Link)) {
      return this.jump(this.constants[~condition] ? target : otherwise);
    }
    Object.assign(this.append("branch", NO_REGISTER, [condition]), { target, otherwise, unroll });
  }

  /** Goes to `target` if the condition is truthy, and otherwise on. */
  jumpIf(condition: IrOperand, target: Label): void {
    const next = new Label();
    this.branch(condition, target, next);
    this.bind(next);
  }

  /** Goes on if the condition is truthy, and otherwise to `target`. */
  jumpUnless(condition: IrOperand, target: Label, unroll: boolean = false): void {
    const next = new Label();
    this.branch(condition, next, target, unroll);
    this.bind(next);
  }

  isUndefined(value: IrOperand): IrOperand {
    return this.operator("===", "boolean", value, this.undefined);
  }

  isNullish(value: IrOperand): IrOperand {
    return this.operator("==", "boolean", value, this.constant(null));
  }

  /** A loop around what `body` appends. It gets the labels of the header and of the end. */
  loop(unroll: boolean, body: (header: Label, end: Label) => void): void {
    const header = this.bind(new Label());
    const end = new Label();
    Object.assign(this.append("loop", NO_REGISTER, []), { target: end, unroll });
    body(header, end);
    this.bind(end);
  }

  private append(
    opcode: Opcode,
    result: number,
    operands: IrOperand[],
    operator?: Operator,
  ): Draft {
    const handler = CANNOT_THROW.has(operator ?? opcode) ? undefined : this.handler;
    const draft: Draft = { opcode, result, operands, operator, handler, line: this.line };
    this.drafts.push(draft);
    this.lastComputed = undefined;
    return draft;
  }
}
