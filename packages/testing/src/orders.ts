/** Enough for all orders of six inputs. */
const MAX_ORDERS = 720;

/**
 * Orders of the indices below `count`: all of them if they are few. Otherwise all ways to choose
 * the first few, and at least the first two, with the rest following in ascending order.
 */
export function warmUpOrders(count: number): number[][] {
  let chosen = 0;
  for (let total = 1; chosen < count; chosen++) {
    total *= count - chosen;
    if (total > MAX_ORDERS && chosen >= 2) break;
  }
  return ordersOf(count, chosen);
}

/** All ways to choose the first `chosen` of the indices below `count`, each followed by the rest. */
export function ordersOf(count: number, chosen: number): number[][] {
  const extend = (start: number[], rest: number[]): number[][] =>
    start.length === chosen
      ? [[...start, ...rest]]
      : rest.flatMap((next, at) => extend([...start, next], rest.toSpliced(at, 1)));
  return extend([], [...Array(count).keys()]);
}
