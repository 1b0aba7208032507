// A running compiled loop meets an overflow, a float and a string.
function main() {
  x = 0;
  i = 0;
  while (i < 9000) {
    if (i == 2000) { x = 9007199254740000; }
    if (i == 4000) { println(x); x = 0.5; } // expect: 9007199254742000
    if (i == 6000) { println(x); } // expect: 2000.5
    if (i == 8997) { x = ""; }
    x = x + 1;
    i = i + 1;
  }
  return x; // expect: 111
}
