import { Child, type Frame, Node } from "perigord/runtime";
import { ExpressionStatement } from "./block";
import { BREAK, CONTINUE, type Expression, Return, type Statement } from "./kinds";

export class BreakNode extends Node {
  execute(): typeof BREAK {
    return BREAK;
  }
}

export class ContinueNode extends Node {
  execute(): typeof CONTINUE {
    return CONTINUE;
  }
}

export class ReturnNode<V> extends Node {
  constructor(@Child private value: Expression<V>) {
    super();
  }

  execute(frame: Frame<V>): Return<V> {
    return new Return(this.value.execute(frame));
  }
}

/**
 * The same statements, except that the last one returns its value if it is an expression.
 * @NeverInline
 */
export function returnLast<V>(statements: Statement<V>[]): Statement<V>[] {
  const last = statements.at(-1);
  if (!(last instanceof ExpressionStatement)) return statements;
  const result = new ReturnNode<V>(last.expression).setSourceSection(last.getSourceSection());
  return statements.with(-1, result);
}
