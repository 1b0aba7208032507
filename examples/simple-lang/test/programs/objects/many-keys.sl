// An object becomes a dictionary while compiled code reads it.
function main() {
  o = new();
  o.first = 1;
  total = 0;
  i = 0;
  while (i < 5000) {
    if (i >= 2000) { o[i] = i; o["k" + i] = 1; }
    total = total + o.first;
    i = i + 1;
  }
  while (i > 2000) {
    i = i - 1;
    total = total + o["" + i] + o["k" + i];
  }
  println(total); // expect: 10506500
}
