// Quotients truncate toward zero, and remainders have the sign of the dividend.
// repeatable
function both(a, b) { return a / b + " " + a % b; }

function main() {
  println(both(7, 2)); // expect: 3 1
  println(both(-7, 2)); // expect: -3 -1
  println(both(7, -2)); // expect: -3 1
  println(both(-7, -2)); // expect: 3 -1
  println(both(-2147483648, -1)); // expect: 2147483648 0
  println(both(9007199254740991, 2)); // expect: 4503599627370495 1
  println(both(9007199254740991, 9007199254740990)); // expect: 1 1
  println(both(-100000000000000000001, 10)); // expect: -10000000000000000000 -1
  println(both(5, 100000000000000000000)); // expect: 0 5
}
