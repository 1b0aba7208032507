import {
  Child,
  Children,
  CompilationFinal,
  ExplodeLoop,
  type Frame,
  inInterpreter,
  Node,
} from "perigord/runtime";
import { type Completion, type Expression, NORMAL, type Statement } from "./kinds";

/** Runs its statements until one jumps. The tools stop at, count and time those with a source section. */
export class BlockNode<V> extends Node {
  /** The slots whose values are of no use once the block is left. */
  @CompilationFinal({ dimensions: 1 }) readonly locals: readonly number[];

  constructor(
    @Children private readonly statements: Statement<V>[],
    locals: readonly number[] = [],
  ) {
    super();
    this.locals = locals;
    for (const statement of statements) {
      if (!statement.hasTag("statement") && statement.getSourceSection() !== undefined) {
        statement.addTag("statement");
      }
    }
  }

  @ExplodeLoop
  execute(frame: Frame<V>): Completion<V> {
    let completion: Completion<V> = NORMAL;
    for (let index = 0; index < this.statements.length; index++) {
      completion = this.statements[index].execute(frame);
      if (completion !== NORMAL) break;
    }
    // Otherwise a loop would carry them from one iteration to the next, in case it has to exit.
    if (!inInterpreter()) for (const slot of this.locals) frame.release(slot);
    return completion;
  }
}

/** Evaluates an expression for its effects. */
export class ExpressionStatement<V> extends Node {
  constructor(@Child public expression: Expression<V>) {
    super();
  }

  execute(frame: Frame<V>): Completion<V> {
    this.expression.execute(frame);
    return NORMAL;
  }
}
