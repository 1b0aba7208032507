// Each operator's one node crosses 2^31 and 2^53 in both directions.
// repeatable
function add(a, b) { return a + b; }
function subtract(a, b) { return a - b; }
function multiply(a, b) { return a * b; }

function main() {
  println(add(1, 2)); // expect: 3
  println(add(2147483647, 1)); // expect: 2147483648
  println(add(9007199254740990, 1)); // expect: 9007199254740991
  println(add(9007199254740991, 1)); // expect: 9007199254740992
  println(add(9007199254740991, 2)); // expect: 9007199254740993
  println(add(9007199254740993, -2) == 9007199254740991); // expect: true
  println(add(-9007199254740991, -2)); // expect: -9007199254740993
  println(subtract(-2147483648, 1)); // expect: -2147483649
  println(subtract(-9007199254740991, 2)); // expect: -9007199254740993
  println(subtract(100000000000000000000, 99999999999999999999) == 1); // expect: true
  println(multiply(65536, 65536)); // expect: 4294967296
  println(multiply(94906265, 94906265)); // expect: 9007199136250225
  println(multiply(94906267, 94906267)); // expect: 9007199515875289
  println(multiply(4294967296, -4294967296)); // expect: -18446744073709551616
  println(multiply(100000000000000000000, 0) == 0); // expect: true
  println(multiply(6, 7)); // expect: 42
  println(-9007199254740992); // expect: -9007199254740992
  println(9007199254740993 > 9007199254740992); // expect: true
  println(9007199254740991 < 9007199254740992); // expect: true
}
