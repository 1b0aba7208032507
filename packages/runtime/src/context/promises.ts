/** The host's promises. Once a guest has met one, its rejection never goes unhandled. */

export type Settlement = PromiseSettledResult<unknown>;

/** As for `await`, anything with a method `then` counts. */
export function isThenable(value: unknown): value is PromiseLike<unknown> {
  return (
    typeof value === "object" && typeof (value as PromiseLike<unknown> | null)?.then === "function"
  );
}

/** Unlike `instanceof`, this knows the promises of other realms too. */
export function isPromise(value: unknown): value is Promise<unknown> {
  return (value as Promise<unknown> | undefined)?.[Symbol.toStringTag] === "Promise";
}

export function settle(promise: PromiseLike<unknown>): Promise<Settlement> {
  return Promise.resolve(promise).then(
    (value) => ({ status: "fulfilled", value }),
    (reason: unknown) => ({ status: "rejected", reason }),
  );
}

/** For a promise that no guest can wait for. This error takes the place of any rejection. */
export function refusal(promise: PromiseLike<unknown>, message: string): TypeError {
  void settle(promise);
  return new TypeError(message);
}
