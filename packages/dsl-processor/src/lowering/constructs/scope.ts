import type { IrOperand } from "perigord/ir";
import { ts } from "ts-morph";
import type { Builder } from "../code/builder";
import { Unsupported } from "../source/syntax";
import type { Variable, Variables } from "../source/variables";

const CELL_FIELD = "value";

type Capturable = Variable | "this";

/** The operands that hold one function's variables. One that never changes costs no instruction. */
export class Scope {
  /** What the function takes from those around it, and the registers that receive it. */
  readonly captures = new Map<Capturable, number>();
  private readonly storage = new Map<Variable, IrOperand>();
  private readonly reassigned = new Set<IrOperand>();

  /** An arrow function has no `this` of its own. */
  constructor(
    private readonly code: Builder,
    readonly variables: Variables,
    private readonly parent: Scope | undefined,
    private readonly isArrow: boolean,
  ) {}

  /** The operand with the variable's value, or with its cell. `at` is blamed if there is none. */
  holder(variable: Capturable, at: ts.Node): IrOperand {
    if (variable === "this" && !this.isArrow) return 0;
    const known = this.storage.get(variable as Variable) ?? this.captures.get(variable);
    if (known !== undefined) return known;
    if (this.parent === undefined) throw new Unsupported(at, `${at.getText()} has no value here`);
    this.parent.holder(variable, at);
    const register = this.code.register();
    this.captures.set(variable, register);
    return register;
  }

  /** Makes the storage that must exist before the declarations in a scope have run. */
  enter(scope: ts.Node): void {
    for (const variable of this.variables.declaredIn(scope)) {
      if (variable.isHoisted) this.create(variable, this.code.undefined);
    }
  }

  /** Runs a declaration. The variable takes over `value`. */
  initialize(name: ts.Identifier, value: IrOperand): void {
    const variable = this.variables.of(name)!;
    const isRedeclared = variable.writes.includes(name);
    if (variable.isHoisted || isRedeclared) this.write(variable, name, value, true);
    else this.create(variable, value);
  }

  /** A parameter stays in the register that it came in. */
  initializeParameter(name: ts.Identifier, register: number): void {
    const variable = this.variables.of(name)!;
    if (variable.isCell) return this.initialize(name, register);
    this.storage.set(variable, register);
    if (variable.writes.length > 0) this.reassigned.add(register);
  }

  read(variable: Variable, at: ts.Identifier): IrOperand {
    const holder = this.holder(variable, at);
    if (variable.isCell) return this.code.get(holder, CELL_FIELD);
    // In `f(x, x++)` the first argument is a copy.
    const end = variable.writes.length > 0 ? fullExpression(at).end : 0;
    const isOverwritten = variable.writes.some((write) => write.pos >= at.end && write.end <= end);
    return isOverwritten ? this.snapshot(holder) : holder;
  }

  write(variable: Variable, at: ts.Node, value: IrOperand, isLastUse: boolean): void {
    const holder = this.holder(variable, at);
    if (variable.isCell) this.code.perform("set", holder, this.code.constant(CELL_FIELD), value);
    else if (isLastUse) this.code.assign(holder, value);
    else this.code.move(holder, value);
  }

  /** An operand that keeps this value whatever is assigned later. */
  snapshot(value: IrOperand): IrOperand {
    return this.reassigned.has(value) ? this.code.compute("move", value) : value;
  }

  /** Gives the next iteration of a `for` its own copies of the variables that closures share. */
  renewCells(loop: ts.ForStatement): void {
    for (const variable of this.variables.declaredIn(loop)) {
      if (!variable.isCell) continue;
      const cell = this.storage.get(variable)!;
      this.code.assign(cell, this.newCell(this.code.get(cell, CELL_FIELD)));
    }
  }

  private create(variable: Variable, value: IrOperand): void {
    let holder: IrOperand;
    if (variable.isCell) holder = this.newCell(value);
    else if (variable.writes.length === 0) holder = this.snapshot(value);
    else {
      holder = this.code.register();
      this.code.assign(holder, value);
      this.reassigned.add(holder);
    }
    this.storage.set(variable, this.code.retain(holder));
  }

  private newCell(value: IrOperand): IrOperand {
    return this.code.compute("object", this.code.constant(CELL_FIELD), value);
  }
}

function fullExpression(node: ts.Node): ts.Node {
  const { parent } = node;
  const isOutermost =
    ts.isStatement(parent) || ts.isFunctionLike(parent) || ts.isCaseClause(parent);
  return isOutermost ? node : fullExpression(parent);
}
