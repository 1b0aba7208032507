import { exhaustedResource } from "../src/errors/resource-exhausted";

const internalError = (message) => Object.assign(new Error(message), { name: "InternalError" });

// As Firefox 153 and Bun 1.3 throw them.
test.each([
  [internalError("too much recursion"), "Stack overflow"],
  [internalError("allocation size overflow"), "String too long"],
  [new RangeError("too many function arguments"), "Stack overflow"],
  [new RangeError("BigInt is too large to allocate"), "Integer too large"],
  [new RangeError("Maximum call stack size exceeded."), "Stack overflow"],
  [new RangeError("Out of memory"), "Out of memory"],
  [
    new RangeError("Out of memory: BigInt generated from this operation is too big"),
    "Integer too large",
  ],
  [new RangeError("Division by zero"), undefined],
  [new Error("too much recursion"), undefined],
])("%s means: %s", (error, resource) => {
  expect(exhaustedResource(error)).toBe(resource);
});
