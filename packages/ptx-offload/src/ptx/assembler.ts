export type RegisterType = "pred" | "b32" | "b64" | "f32" | "f64";

const PREFIXES: Record<RegisterType, string> = {
  pred: "%p",
  b32: "%r",
  b64: "%rd",
  f32: "%f",
  f64: "%fd",
};

/** A register or an immediate. */
export type Term = string | number;

/** Where a thread goes to void the launch. */
export const FAIL = "FAIL";

/** A double as an immediate. Written as bits, it is exact, and can be NaN or infinite. */
export function double(value: number): string {
  const bits = new BigUint64Array(Float64Array.of(value).buffer)[0];
  return `0d${bits.toString(16).toUpperCase().padStart(16, "0")}`;
}

/** Collects the body of a PTX function. */
export class Assembler {
  private readonly lines: string[] = [];
  private readonly registerCounts = new Map<RegisterType, number>();
  private labelCount = 0;

  register(type: RegisterType): string {
    const index = this.registerCounts.get(type) ?? 0;
    this.registerCounts.set(type, index + 1);
    return `${PREFIXES[type]}${index}`;
  }

  emit(instruction: string, ...operands: Term[]): void {
    this.lines.push(`  ${`${instruction} ${operands.join(", ")}`.trimEnd()};`);
  }

  /** Emits an instruction whose result goes to a new register, and returns that. */
  compute(type: RegisterType, instruction: string, ...operands: Term[]): string {
    const result = this.register(type);
    this.emit(instruction, result, ...operands);
    return result;
  }

  /** A comparison such as `lt.s64`. */
  test(comparison: string, left: Term, right: Term): string {
    return this.compute("pred", `setp.${comparison}`, left, right);
  }

  jumpIf(predicate: Term, label: string): void {
    this.emit(`@${predicate} bra`, label);
  }

  failIf(comparison: string, left: Term, right: Term): void {
    this.jumpIf(this.test(comparison, left, right), FAIL);
  }

  newLabel(): string {
    return `L${this.labelCount++}`;
  }

  place(label: string): void {
    this.lines.push(`${label}:`);
  }

  toString(): string {
    const declarations = [...this.registerCounts].map(
      ([type, count]) => `  .reg .${type} ${PREFIXES[type]}<${count}>;`,
    );
    return [...declarations, "", ...this.lines].join("\n");
  }
}
