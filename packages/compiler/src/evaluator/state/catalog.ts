import type { IrFunction } from "perigord/ir";
import { Method } from "./invocation";

/** What a compiler has worked out about functions and classes. All its compilations share it. */
export class Catalog {
  private readonly answers = new Map<unknown, WeakMap<object, unknown>>();
  private methodCount = 0;

  /** `find(subject)`, which is computed once for each subject. */
  recall<Subject extends object, Answer>(
    find: (subject: Subject) => Answer,
    subject: Subject,
  ): Answer {
    let known = this.answers.get(find);
    if (known === undefined) this.answers.set(find, (known = new WeakMap()));
    let answer = known.get(subject);
    if (answer === undefined && !known.has(subject)) known.set(subject, (answer = find(subject)));
    return answer as Answer;
  }

  methodOf(ir: IrFunction): Method {
    return this.recall(this.newMethod, ir);
  }

  private readonly newMethod = (ir: IrFunction): Method => new Method(ir, this.methodCount++);
}
