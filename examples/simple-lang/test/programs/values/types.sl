// Builtins that ask what a value is.
// repeatable
function nothing() {}

function main() {
  println(typeOf(1) + " " + typeOf(100000000000000000000) + " " + typeOf(1.0)); // expect: Number Number Float
  println(typeOf("") + " " + typeOf(1 == 1) + " " + typeOf(nothing())); // expect: String Boolean NULL
  println(typeOf(nothing) + " " + typeOf(new()) + " " + typeOf(intArray(0))); // expect: Function Object Array
  println(isInstance(typeOf(1), 2) + " " + isInstance(typeOf(1), 2.0)); // expect: true false
  println(isNull(nothing()) + " " + isNull(0) + " " + isNull()); // expect: true false true
  println(isExecutable(nothing) + " " + isExecutable("nothing")); // expect: true false
  println(hasSize(floatArray(2)) + " " + hasSize(new()) + " " + getSize(floatArray(2))); // expect: true false 2
  println(nanoTime() <= nanoTime()); // expect: true
}
