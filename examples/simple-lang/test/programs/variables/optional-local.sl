// A local that && may skip keeps its value from an earlier iteration.
function main() {
  total = 0;
  i = 0;
  while (i < 3000) {
    i % 1000 == 0 && (kept = i + 1) > 0;
    total = total + kept;
    i = i + 1;
  }
  println(total); // expect: 3003000
}
