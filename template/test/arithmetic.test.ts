import assert from "node:assert/strict";
import { test } from "node:test";
import { testNode, testProgram } from "perigord/testing";
import { Calc } from "../src";
import { createAddNode } from "../src/generated";

/** Runs a program interpreted and compiled, and gives what it prints. */
const run = (text: string) => testProgram(Calc, text).assertConsistent();

test("arithmetic is exact", () => {
  assert.equal(run("print 1 + 2 * 3; (1 - 8) / -2"), "7\n3\n");
  assert.equal(run("4294967296 * 4294967296"), "18446744073709551616\n");
});

test("errors have a position", () => {
  assert.throws(() => run("1 +"), /test:1:4: expected an expression, not the end/);
  assert.throws(() => run("1 / 0"), /test:1:3: division by zero/);
  assert.throws(() => run('1 + "one"'), /test:1:3: '\+' does not work on 1 and "one"/);
});

test("+ moves to bigints when it overflows", () => {
  const add = testNode(createAddNode);
  assert.equal(add.run(1, 2), 3);
  assert.deepEqual(add.active, ["ints"]);
  assert.equal(add.run(Number.MAX_SAFE_INTEGER, 2), 9007199254740993n);
  assert.deepEqual(add.active, ["bigs"]);
});

test("+ gives the same answers whatever it has seen before", () => {
  testNode(createAddNode).assertConsistent([
    [1, 2],
    [Number.MAX_SAFE_INTEGER, 1],
    [2n ** 64n, -1],
    ["a", "b"],
  ]);
});

test("+ on small integers compiles to plain arithmetic", () => {
  testNode(createAddNode).assertOptimized([[1, 2]]);
});
