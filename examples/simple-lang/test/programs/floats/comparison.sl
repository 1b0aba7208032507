// NaN is unordered, and the two zeros are equal.
// repeatable
function all(a, b) {
  return (a < b) + " " + (a <= b) + " " + (a > b) + " " + (a >= b) + " " + (a == b) + " " + (a != b);
}

function main() {
  nan = 0.0 / 0;
  println(all(1, 1.5)); // expect: true true false false false true
  println(all(2.0, 2)); // expect: false true false true true false
  println(all(0.0, -0.0)); // expect: false true false true true false
  println(all(nan, nan)); // expect: false false false false false true
  println(all(1, nan)); // expect: false false false false false true
  println(all(9007199254740993, 9007199254740992.0)); // expect: false true false true true false
  println(all(9007199254740993, 9007199254740992)); // expect: false false true true false true
  println(1.0 == "1.0"); // expect: false
}
