/**
 * A guest can overflow the host's stack at any call, catch the error, and go on. So an update of
 * lasting state must leave that state sound at each of its calls. Most updates prepare what they
 * need on the side, and then commit it with plain stores. The rest call `reserveStack` first.
 */

/** 64 KB of arguments. V8 wants 40 KB to compile a function as it is first called. */
const BALLAST: readonly undefined[] = Array.from({ length: 8192 }, () => undefined);

function ignore(): void {}

/**
 * Overflows the stack now, unless there is room for an update that nests some dozens of calls.
 * It takes a few microseconds.
 * @Leaf
 */
export function reserveStack(): void {
  Reflect.apply(ignore, undefined, BALLAST);
}
