// Dividing a float by an integer zero shows the sign of that zero.
// repeatable
function multiply(a, b) { return a * b; }

function main() {
  println(1.0 / (0 * -5)); // expect: Infinity
  println(1.0 / (-1 / 5)); // expect: Infinity
  println(1.0 / (-5 % 5)); // expect: Infinity
  println(1.0 / (-4294967296 % 2)); // expect: Infinity
  println(1.0 / (-1 / 4294967296)); // expect: Infinity
  println(1.0 / -0); // expect: Infinity
  println(1.0 / toInt(-0.5)); // expect: Infinity
  println(multiply(9007199254740991, 2)); // expect: 18014398509481982
  println(1.0 / multiply(0, -1)); // expect: Infinity
}
