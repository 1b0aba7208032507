// Missing arguments are null, and extra ones are evaluated and dropped.
// repeatable
function pair(a, b) { return a + " " + b; }
function twice(a, a) { return a; }
function defined() { return "first"; }
function defined() { return "last"; }
function apply(f) { return f(-2); }

function main() {
  println(pair(1)); // expect: 1 NULL
  println(pair(1, 2, extra = 3) + " " + extra); // expect: 1 2 3
  println(twice(1, 2)); // expect: 2
  println(defined()); // expect: last
  // One site calls more functions than its cache holds.
  println(apply(abs) + " " + apply(floor) + " " + apply(toFloat) + " " + apply(isNull)); // expect: 2 -2 -2.0 false
  println(apply(pair)); // expect: -2 NULL
}
