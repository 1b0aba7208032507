// break, continue and return, from nested loops.
// repeatable
function find(product) {
  i = 1;
  while (i < 9) {
    i = i + 1;
    j = 0;
    while (1 == 1) {
      j = j + 1;
      if (j > 9) { break; }
      if (i * j == product) { return i + "x" + j; }
    }
  }
}

function oddSum(n) {
  sum = 0;
  while (n > 0) {
    n = n - 1;
    if (n % 2 == 0) { continue; } else { sum = sum + n; }
  }
  return sum;
}

function main() {
  println(find(12)); // expect: 2x6
  println(find(97)); // expect: NULL
  println(oddSum(10)); // expect: 25
  println(1 == 2 && missing()); // expect: false
  println(1 == 1 || 4); // expect: true
  debugger;
}
