import assert from "node:assert/strict";
import { test } from "node:test";
import { createContext, LimitError } from "perigord";
import { Calc } from "../src";

test("an application hands over values, data and functions", () => {
  const order = { items: [{ price: 30 }], tax: (amount: number) => amount / 5 };
  const calc = createContext(Calc).set("order", order).set("fee", 6);
  assert.equal(calc.eval("$order.items.0.price + $order.tax(30) + $fee"), 42);
  assert.equal(calc.eval("$order"), order);
  assert.throws(() => calc.eval("$order.constructor", "rule"), {
    message: "rule:1:7: the host has given no constructor",
    position: { source: "rule", line: 1, column: 7 },
  });
});

test("a limit stops a program", () => {
  assert.throws(() => createContext(Calc, { maxSteps: 0 }).eval("1"), LimitError);
  const small = createContext(Calc, { maxMemory: 100_000 }).set("text", "x".repeat(40_000));
  assert.throws(() => small.eval("$text + $text + $text + $text"), LimitError);
});
