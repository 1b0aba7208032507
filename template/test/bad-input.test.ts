import assert from "node:assert/strict";
import { test } from "node:test";
import { createContext, GuestError } from "perigord";
import { Calc } from "../src";

test("any text either runs, or gets an error with a position", () => {
  const pieces = [
    ...'1 + - * / ( ( ) ) ; " "é" print $ x . , # \0 \n 99999999999999999'.split(" "),
  ];
  let seed = 1;
  const pick = () => pieces[(seed = (seed * 48271) % 0x7fffffff) % pieces.length];
  let succeeded = 0;
  for (let run = 0; run < 3000; run++) {
    const text = Array.from({ length: 1 + (run % 8) }, pick).join(" ");
    try {
      createContext(Calc).set("x", 1).eval(text);
      succeeded++;
    } catch (error) {
      assert.ok(error instanceof GuestError && error.position, `${text}: ${error}`);
    }
  }
  assert.ok(succeeded > 20);
});

test("nesting without end is an error", () => {
  assert.throws(() => createContext(Calc).eval("(".repeat(100_000)), GuestError);
});
