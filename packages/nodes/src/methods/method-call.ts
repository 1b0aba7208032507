import {
  Child,
  CompilationFinal,
  type Frame,
  HostObject,
  Suspendable,
  transferToInterpreterAndInvalidate,
} from "perigord/runtime";
import type { Expression } from "../control/kinds";
import { CallWithArguments } from "../functions/call";
import { CALLEE, FIRST_ARGUMENT } from "../functions/closure";
import { errorAt } from "../support/errors";
import { languageOf } from "../support/language-of";
import { MethodCache } from "./method-cache";
import { MethodTable } from "./method-table";

/** `receiver.name(args)`. The method is looked up once the arguments have been evaluated. */
export abstract class MethodCallNode<V> extends CallWithArguments<V> {
  @Child private methods: MethodCache<V>;
  @CompilationFinal({ monotonic: true }) private sawMissing = false;

  /** For `super.name(args)`, `start` gives the `MethodTable` at which the look-up starts. */
  constructor(
    @Child private receiver: Expression<V>,
    readonly name: string,
    args: Expression<V>[],
    @Child private start?: Expression<V>,
  ) {
    super(args);
    this.methods = new MethodCache(name);
  }

  execute(frame: Frame<V>): V {
    return this.executeOn(frame, this.executeReceiver(frame));
  }

  /** The methods of a value; `undefined` if it has none. */
  protected abstract methodsOf(receiver: V): MethodTable<V> | undefined;

  /** Runs in the place of a method that the receiver's table lacks. It calls those of the host. */
  @Suspendable
  protected callMissing(receiver: V, args: V[]): V {
    const member: V | undefined =
      receiver instanceof HostObject ? receiver.readMember(this.name, this) : undefined;
    if (member !== undefined) return this.call(member, receiver, args);
    throw errorAt(this, `${languageOf<V>(this).show(receiver)} has no method ${this.name}`);
  }

  protected executeReceiver(frame: Frame<V>): V {
    return this.receiver.execute(frame);
  }

  protected executeOn(frame: Frame<V>, receiver: V): V {
    const all = this.evaluateArguments(frame, receiver);
    const method =
      this.start === undefined ? this.find(receiver) : this.findFrom(this.start.execute(frame));
    if (method === undefined) return this.miss(receiver, all);
    all[CALLEE] = method;
    return this.dispatch(method, all);
  }

  private find(receiver: V): V | undefined {
    const table = this.methodsOf(receiver);
    return table === undefined ? undefined : this.methods.lookUp(table);
  }

  private findFrom(start: V): V | undefined {
    return start instanceof MethodTable ? this.methods.lookUp(start) : undefined;
  }

  private miss(receiver: V, all: V[]): V {
    if (!this.sawMissing) {
      transferToInterpreterAndInvalidate();
      this.sawMissing = true;
    }
    return this.callMissing(receiver, all.slice(FIRST_ARGUMENT));
  }
}
