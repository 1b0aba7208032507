// Stores convert, and give the value that was assigned.
// repeatable
function first(array) { return array[0]; }

function main() {
  doubles = floatArray(2);
  singles = float32Array(2);
  ints = intArray(2);
  println(doubles[1] + " " + singles[1] + " " + ints[1]); // expect: 0.0 0.0 0
  println(doubles[0] = 3); // expect: 3
  println(singles[0] = 0.1); // expect: 0.1
  ints[0] = -2147483648;
  doubles[1] = 100000000000000000000;
  println(first(doubles) + " " + first(singles) + " " + first(ints)); // expect: 3.0 0.10000000149011612 -2147483648
  println(doubles[1]); // expect: 100000000000000000000.0
}
