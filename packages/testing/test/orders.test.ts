import { warmUpOrders } from "../src/orders";

test.each([
  [1, 1, 1],
  [4, 4, 24],
  [6, 6, 720],
  [7, 3, 210],
  [10, 3, 720],
  [11, 2, 110],
  [40, 2, 1560],
])("%i inputs start with every choice of %i, in %i orders", (count, chosen, total) => {
  const orders = warmUpOrders(count);
  expect(orders).toHaveLength(total);
  expect(new Set(orders.map((order) => order.slice(0, chosen).join())).size).toBe(total);
  expect(orders.every((order) => order.length === count && new Set(order).size === count)).toBe(
    true,
  );
});
