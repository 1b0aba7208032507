/**
 * Keeping the guest stack right. Code with a real frame puts that frame on the stack as it starts.
 * Any other stores nothing until a call needs it, as optimized code does: see `call-stack.ts`.
 */
import {
  type Activation,
  Frame,
  type GuestCaller,
  HIDDEN_ARGUMENTS,
  type Node,
  type RootNode,
  type SuspendedCode,
} from "perigord/runtime/internal";
import { OnStack, type Path } from "../state/path";
import type { Printing } from "../state/printing";
import type { Variable } from "../state/values";

/** An activation of printed code that is waiting at `location`, or is the stack's top. */
export class WaitingCode implements SuspendedCode {
  constructor(
    private readonly root: RootNode,
    private readonly location: Node | undefined,
    private readonly callee: unknown,
  ) {}

  get activations(): Activation[] {
    return [{ root: this.root, location: this.location, callee: this.callee }];
  }

  /** Locals are exposed only to code that has a real frame. This code was called before that. */
  frames(): Frame[] {
    return [new Frame(this.root, HIDDEN_ARGUMENTS)];
  }
}

/** The variable that holds the running closure, if the stack must be told which that is. */
function closureToStore({ unit, callee, args }: Printing): string | undefined {
  if (unit.root.soleClosure === undefined || callee !== undefined) return undefined;
  return args.tag === "virtual" ? ((args.parts[0] as Variable)?.name ?? "undefined") : "args[0]";
}

/** Call this before a guest call, which makes the callee the top of the stack. */
export function storeCaller(printing: Printing, path: Path): void {
  if (path.onStack === OnStack.No && !printing.plan.hasRealFrame) {
    const closure = closureToStore(printing);
    const rest =
      closure === undefined ? "" : ` ${printing.stackArray("callees")}[depth] = ${closure};`;
    printing.listing.statement(path, `${printing.stackArray("callers")}[depth] = caller;${rest}`);
  }
  path.onStack = OnStack.AsCaller;
}

/** The statement, if any is needed, after which the running activation is the top of the stack. */
export function textOfTopping(printing: Printing, path: Path): string {
  if (path.onStack === OnStack.AsTop) return "";
  path.onStack = OnStack.AsTop;
  if (printing.plan.hasRealFrame) return "stack.depth = inner; ";
  const closure = closureToStore(printing);
  return `top(depth, caller${closure === undefined ? "" : `, ${closure}`}); `;
}

/** What printed code calls `top`. */
export function toppingFunction(
  root: RootNode,
  callee: unknown,
): (depth: number, caller: GuestCaller, closure: unknown) => void {
  const { stack } = root.context;
  const entry = new WaitingCode(root, undefined, callee);
  return (depth, caller, closure) => {
    stack.entries[depth] = entry;
    stack.callers[depth] = caller;
    stack.callees[depth] = closure;
    stack.depth = depth + 1;
  };
}
