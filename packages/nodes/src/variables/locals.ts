/**
 * Local variables. Each has a slot in its function's frame, which compiled code keeps in a JavaScript
 * variable. A closure copies the slots that it uses, so no frame outlives its call. Only if a variable
 * is captured and can also change does its slot hold a cell, which the copies then share.
 *
 *     let a = 1; let b = 2; fn () { b = a }      slots: 1, Cell(2)      captures: 1, the same cell
 */
import {
  CapturedVariable,
  Cell,
  Child,
  CompilationFinal,
  type Frame,
  NeverInline,
  Node,
  transferToInterpreterAndInvalidate,
} from "perigord/runtime";
import { type Completion, type Expression, NORMAL } from "../control/kinds";
import { languageOf } from "../support/language-of";

/** The name of a local that holds no value of the guest, and that tools do not show. */
export const NAMELESS = "";

/** One declaration. Its uses decide whether it needs a cell, so all are parsed before any runs. */
export class Local<V> {
  @CompilationFinal({ monotonic: true }) cells: CapturedVariable<V> | undefined = undefined;
  /** False while its first value is being parsed. */
  isInitialized = true;
  /** True if it is declared without a value, so that each read must test for one. */
  @CompilationFinal({ monotonic: true }) startsEmpty = false;
  private isCaptured = false;

  /** `isAssigned` is true from the start if a debugger may change the variable. */
  constructor(
    readonly name: string,
    readonly slot: number,
    private isAssigned: boolean,
  ) {}

  @NeverInline
  noteUse(isCapture: boolean, isAssignment: boolean): void {
    this.isCaptured ||= isCapture;
    this.isAssigned ||= isAssignment;
    if (!this.isInitialized || (this.isCaptured && (this.isAssigned || this.startsEmpty))) {
      this.cells ??= new CapturedVariable(this.name);
    }
  }

  /** Starts a new instance of the variable. Closures keep the one that they have captured. */
  bind(frame: Frame, value: V | undefined): void {
    frame.set(this.slot, this.cells === undefined ? value : new Cell(value));
  }
}

/** A read of a variable. An assignment or a closure uses it to reach the variable's place. */
export abstract class VariableNode<V> extends Node {
  @CompilationFinal({ monotonic: true }) private sawUndefined = false;

  constructor(readonly local: Local<V>) {
    super();
  }

  abstract execute(frame: Frame<V>): V;

  /** The variable's cell if it has one, and otherwise its value. */
  abstract content(frame: Frame): unknown;

  writeCell(cell: Cell<V>, value: V): void {
    this.local.cells!.write(cell, value);
  }

  protected readCell(cell: Cell<V>): V {
    return this.check(this.local.cells!.read(cell));
  }

  protected check(value: V | undefined): V {
    if (value !== undefined) return value;
    if (!this.sawUndefined) {
      transferToInterpreterAndInvalidate();
      this.sawUndefined = true;
    }
    return languageOf<V>(this).readUndefined(this.local.name, this);
  }
}

export class ReadLocalNode<V> extends VariableNode<V> {
  execute(frame: Frame): V {
    const { local } = this;
    const content = frame.get(local.slot);
    if (local.cells !== undefined) return this.readCell(content as Cell<V>);
    return local.startsEmpty ? this.check(content as V | undefined) : (content as V);
  }

  content(frame: Frame): unknown {
    return frame.get(this.local.slot);
  }
}

export class AssignNode<V> extends Node {
  constructor(
    @Child private variable: VariableNode<V>,
    @Child private value: Expression<V>,
  ) {
    super();
  }

  execute(frame: Frame<V>): V {
    const value = this.value.execute(frame);
    const { cells, slot } = this.variable.local;
    if (cells === undefined) frame.set(slot, value);
    else this.variable.writeCell(this.variable.content(frame) as Cell<V>, value);
    return value;
  }
}

export class DeclareLocalNode<V> extends Node {
  constructor(private readonly local: Local<V>) {
    super();
  }

  execute(frame: Frame): Completion<V> {
    this.local.bind(frame, undefined);
    return NORMAL;
  }
}

export class DefineLocalNode<V> extends Node {
  constructor(
    private readonly local: Local<V>,
    @Child private value: Expression<V>,
  ) {
    super();
  }

  execute(frame: Frame): Completion<V> {
    const { cells, slot } = this.local;
    if (cells === undefined) {
      frame.set(slot, this.value.execute(frame as Frame<V>));
    } else {
      // The cell comes first, since a recursive function captures the variable that it is the value of.
      const cell = new Cell<V>(undefined);
      frame.set(slot, cell);
      cells.write(cell, this.value.execute(frame as Frame<V>));
    }
    return NORMAL;
  }
}
