import { setImmediate } from "node:timers/promises";

const DISCOUNTS = new Map([
  ["gold", 10],
  ["silver", 5],
]);

/** Stands in for a database. */
export async function lookUpDiscount(level: string): Promise<number> {
  await setImmediate();
  const discount = DISCOUNTS.get(level);
  if (discount === undefined) throw new Error(`There is no level "${level}".`);
  return discount;
}
