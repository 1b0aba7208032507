/** Operations that stay in the code, and may throw or have effects. */
import { SUSPENDED } from "perigord/runtime/internal";
import { Effects } from "../state/catalog";
import type { Path, Result } from "../state/path";
import type { Printing } from "../state/printing";
import type { Type } from "../state/values";
import { textOfExit } from "./exits";
import { newResult } from "./expressions";
import { textOfTopping } from "./guest-stack";

/** What kind of operation may throw. The two kinds of call may also be suspended. */
export interface Throwing {
  readonly effects: Effects;
  readonly type?: Type;
  readonly kind?: "call" | "guest call";
}

export function printResidual(
  printing: Printing,
  path: Path,
  expression: string,
  effects: Effects,
  type?: Type,
  kind?: "call",
): Result {
  // The callee, or whoever catches what this throws, finds the top of the guest stack here.
  const mayOutgrow = type === "string" || type === "bigint";
  const setUp = effects !== Effects.None || mayOutgrow ? textOfTopping(printing, path) : "";
  return printThrowing(printing, path, setUp, expression, { effects, type, kind });
}

export function printThrowing(
  printing: Printing,
  path: Path,
  setUp: string,
  expression: string,
  { effects, type, kind }: Throwing,
): Result {
  const result = newResult(printing, path, type);
  let text = `${setUp}${result.name} = ${expression};`;
  if (kind !== undefined && effects === Effects.Anything && printing.unwinds !== "never") {
    const unwinding =
      printing.unwinds === "as generator"
        ? `${result.name} = yield;`
        : `{ ${textOfExit(printing, path, kind === "call" ? "suspended" : "suspended guest")} }`;
    text += ` if (${result.name} === ${printing.pool.refer(SUSPENDED)}) ${unwinding}`;
  }
  if (effects !== Effects.None) noteEffect(printing, path);
  if (effects === Effects.Anything) path.mayBeStale = true;
  if (!path.isInsideTry) {
    printing.listing.statement(path, text);
    return result;
  }
  const caught = path.fork();
  const exception = newResult(printing, caught, undefined);
  printing.listing.attempt(path, caught, text);
  // A guest call goes straight to the callee's code, with no `CallTarget.enter` to translate its errors.
  const thrown =
    kind === "guest call"
      ? `stack.translateError(exception, inner, ${printing.pool.refer(printing.unit.root)})`
      : "exception";
  printing.listing.statement(caught, `${exception.name} = ${thrown};`);
  return [path.giving(result), caught.giving(exception, true)];
}

/** Prints a store to a field, an element or a slot. */
export function printStore(printing: Printing, path: Path, text: string): void {
  printing.listing.statement(path, text);
  noteEffect(printing, path);
}

/** After an effect, the operation that the path is in can no longer start over. */
function noteEffect(printing: Printing, path: Path): void {
  printing.effects++;
  path.slowPath = undefined;
}

/** Ends a path in its operation's slow path. */
export function takeSlowPath(printing: Printing, path: Path, isMiss: boolean): Path[] {
  const slowPath = path.slowPath!;
  for (const jump of printing.listing.detach(path)) slowPath.jumps.push(jump);
  slowPath.isOnlyForMisses &&= isMiss;
  return [];
}

/** Sends an operation to its slow path unless a condition holds. */
export function requireInOperation(
  printing: Printing,
  path: Path,
  condition: string,
  isMiss: boolean,
): void {
  const failed = path.fork();
  printing.listing.branch(path, failed, condition, `!(${condition})`);
  takeSlowPath(printing, failed, isMiss);
}
