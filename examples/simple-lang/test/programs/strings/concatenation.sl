// A string on either side makes + concatenate.
// repeatable
function nothing() {}

function main() {
  println(1 + 2 + "x" + 1 + 2); // expect: 3x12
  println("a\n" + "é€"); // expect: a\né€
  println("" + nothing() + (1 == 1) + nothing + new() + intArray(1) + 2.0); // expect: NULLtruenothingObjectArray2.0
  println(9007199254740993 + ""); // expect: 9007199254740993
  println("a" + "b" == "ab"); // expect: true
  println("1" == 1); // expect: false
}
