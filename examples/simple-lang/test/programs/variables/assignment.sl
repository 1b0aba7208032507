// Assignment is a suffix, and names resolve in text order.
// repeatable
function main() {
  println(a = b = 3); // expect: 3
  println(a + b); // expect: 6
  println(1 + c = 2 + 3); // expect: 6
  println(c); // expect: 5
  println(d); // expect: d
  if (1 == 1) { d = 1; a = 4; }
  println(d + " " + a); // expect: d 4
  println(e = e); // expect: e
  1 == 1 || (skipped = 1) == 1;
  println(skipped); // expect: NULL
  println(- -2 * -3 - -1); // expect: -5
  println(f = 1 == 1 == (2 == 2)); // expect: true
}
