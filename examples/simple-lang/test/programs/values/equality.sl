// One node compares values of every type.
// repeatable
function same(a, b) { return a == b; }
function nothing() {}

function main() {
  o = new();
  println(same(1, 1) + " " + same(1, 2) + " " + same("a", "a")); // expect: true false true
  println(same(o, o) + " " + same(o, new())); // expect: true false
  println(same(nothing(), nothing()) + " " + same(0, nothing()) + " " + same(nothing(), 0)); // expect: true false false
  println(same(same, same) + " " + same(same, nothing)); // expect: true false
  println(same(1 == 1, 2 == 2) + " " + same(1 == 1, 1)); // expect: true false
  println(same(100000000000000000000, 100000000000000000000)); // expect: true
  println(same(1.0, o) + " " + same(1.0, 1) + " " + same(nothing(), 0.0)); // expect: false true false
}
