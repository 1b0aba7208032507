// Once a site has had a big result, it may leave its small ones as bigints. Nothing can tell.
function difference(a, b) {
  return a - b;
}

function small(n) {
  return difference(100000000000000000000 + n, 100000000000000000000);
}

function check() {
  o = new();
  o[2] = "two";
  o[small(3)] = "three";
  ints = intArray(small(4));
  ints[small(1)] = small(7);
  floats = floatArray(2);
  floats[small(1)] = small(7);
  text = o[small(2)] + " " + o[3] + " " + o["3"] + " " + ints[small(1)] + " " + floats[small(1)];
  text = text + " " + (small(5) == 5) + " " + (5 != small(5)) + " " + (small(5) == 5.0);
  return text + " " + (small(5) == "5") + " " + -small(0) + " " + min(small(5), 6) + " " + 7 / small(2);
}

function main() {
  difference(100000000000000000000, 1);
  i = 0;
  while (i < 1200) {
    check();
    i = i + 1;
  }
  println(check()); // expect: two three three 7 7.0 true false true false 0 5 3
  return 1 / small(0); // expect: Error at integers/small-results.sl line 31 col 10: division by zero
}
