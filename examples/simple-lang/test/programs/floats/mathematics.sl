// Which builtins keep their operand's type.
// repeatable
function main() {
  println(toFloat(3)); // expect: 3.0
  println(toInt(-2.9)); // expect: -2
  println(toInt(1.0e20)); // expect: 100000000000000000000
  println(toInt(9007199254740991.0) == 9007199254740991); // expect: true
  println(abs(-3) + " " + abs(-3.0) + " " + abs(-9007199254740993)); // expect: 3 3.0 9007199254740993
  println(floor(-3) + " " + floor(-2.5)); // expect: -3 -3.0
  println(min(1, 2) + " " + max(1, 2) + " " + min(1, 2.0) + " " + max(1.0, 2)); // expect: 1 2 1.0 2.0
  println(min(1, 9007199254740993) + " " + max(1, 9007199254740993)); // expect: 1 9007199254740993
  println(min(9007199254740993, 1) + " " + max(9007199254740993, 1)); // expect: 1 9007199254740993
  println(max(1, 0.0 / 0)); // expect: NaN
  println(1 / min(0, -0.0)); // expect: -Infinity
  println(sqrt(16) + " " + sqrt(-1) + " " + pow(2, 10)); // expect: 4.0 NaN 1024.0
  println(exp(0) + " " + log(1) + " " + sin(0) + " " + cos(0)); // expect: 1.0 0.0 0.0 1.0
}
