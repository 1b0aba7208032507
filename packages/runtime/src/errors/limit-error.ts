import type { Limits } from "../context/options";
import type { Node } from "../nodes/node";
import { GuestError, traceAt } from "./guest-error";

/** A limit has stopped the guest. This is no `GuestException`, so no guest can catch it. */
export class LimitError extends GuestError {
  override readonly name: string = "LimitError";

  constructor(
    readonly limit: keyof Limits,
    amount: number,
    location: Node,
  ) {
    const trace = traceAt(location);
    const { position } = trace;
    const place = position ? ` at ${position.source}:${position.line}:${position.column}` : "";
    const what = limit === "timeout" ? `time limit of ${amount} ms` : `limit of ${amount} steps`;
    super(`Stopped${place}: the ${what} was reached`, trace);
  }
}
