// An integer beside a float is converted.
// repeatable
function divide(a, b) { return a / b; }

function main() {
  println(1.5 + 1.5); // expect: 3.0
  println(0.1 + 0.2); // expect: 0.30000000000000004
  println(2.0e-3); // expect: 0.002
  println(1.0e21); // expect: 1e+21
  println(1 - 0.5); // expect: 0.5
  println(2.5 * 2); // expect: 5.0
  println(7 / 2.0); // expect: 3.5
  println(-7.5 % 2); // expect: -1.5
  println(100000000000000000000 * 0.5); // expect: 50000000000000000000.0
  println(1.0 / 0); // expect: Infinity
  println(1 / -0.0); // expect: -Infinity
  println(0.0 / 0); // expect: NaN
  println(-0.0); // expect: 0.0
  // A node that has seen a float on each side still divides two integers as integers.
  println(divide(1.0, 2) + " " + divide(1, 2.0) + " " + divide(1, 2)); // expect: 0.5 0.5 0
}
