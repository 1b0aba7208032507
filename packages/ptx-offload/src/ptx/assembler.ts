/** The placeholders for temporaries in a template, and the registers that they get. */
const TEMPORARIES = { p: "pred", i: "b32", l: "b64", f: "f32", d: "f64" } as const;

export type RegisterType = (typeof TEMPORARIES)[keyof typeof TEMPORARIES];

const PREFIXES: Record<RegisterType, string> = {
  pred: "%p",
  b32: "%r",
  b64: "%rd",
  f32: "%f",
  f64: "%fd",
};

/** Collects the body of a PTX function. */
export class Assembler {
  private readonly lines: string[] = [];
  private readonly registerCounts = new Map<RegisterType, number>();
  private readonly locals: string[] = [];
  private labelCount = 0;

  /** Declares memory of which each thread has its own. */
  declareLocal(name: string, byteLength: number): void {
    this.locals.push(`  .local .align 8 .b8 ${name}[${byteLength}];`);
  }

  register(type: RegisterType): string {
    const index = this.registerCounts.get(type) ?? 0;
    this.registerCounts.set(type, index + 1);
    return `${PREFIXES[type]}${index}`;
  }

  /**
   * Appends instructions, separated by semicolons. `$name` stands for one of `given`, or else for a
   * new register (`$p0`, `$i0`, `$l0`, `$f0`, `$d0`) or a new label (`$L0`).
   */
  emit(template: string, given: Readonly<Record<string, string>> = {}): void {
    const names = { ...given };
    const text = template.replace(/\$(\w+)/g, (_, name: string) => {
      const type = TEMPORARIES[name[0] as keyof typeof TEMPORARIES];
      return (names[name] ??= name[0] === "L" ? `L${this.labelCount++}` : this.register(type));
    });
    for (const [statement] of text.matchAll(/\w+:(?=\s|$)|[^;\s][^;]*/g)) {
      this.lines.push(statement.endsWith(":") ? statement : `  ${statement.trim()};`);
    }
  }

  /** Like `emit`, with a new register for `$r`, which it returns. */
  compute(type: RegisterType, template: string): string {
    const result = this.register(type);
    this.emit(template, { r: result });
    return result;
  }

  toString(): string {
    const declarations = [...this.registerCounts].map(
      ([type, count]) => `  .reg .${type} ${PREFIXES[type]}<${count}>;`,
    );
    return [...declarations, ...this.locals, "", ...this.lines].join("\n");
  }
}
