import type { Limits } from "../context/options";
import type { Node } from "../nodes/node";
import { GuestError, traceAt } from "./guest-error";

/** A limit has stopped the guest. This is no `GuestException`, so no guest can catch it. */
export class LimitError extends GuestError {
  override readonly name: string = "LimitError";
  readonly #isPlaced: boolean;

  /** An `amount` of `Infinity` stands for the host's own memory. An allocation knows no `location`. */
  constructor(
    readonly limit: keyof Limits,
    readonly amount: number,
    location?: Node,
  ) {
    const trace =
      location === undefined ? { position: undefined, guestStack: [] } : traceAt(location);
    const { position } = trace;
    const place = position ? ` at ${position.source}:${position.line}:${position.column}` : "";
    const what = {
      timeout: `time limit of ${amount} ms`,
      maxSteps: `limit of ${amount} steps`,
      maxMemory: `memory limit of ${amount} bytes`,
    }[limit];
    super(
      amount === Infinity
        ? "Resource exhausted: Out of memory"
        : `Stopped${place}: the ${what} was reached`,
      trace,
    );
    this.#isPlaced = location !== undefined;
  }

  /** For the engine. */
  get isPlaced(): boolean {
    return this.#isPlaced;
  }
}
