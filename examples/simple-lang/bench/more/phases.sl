// The same functions see small integers, then large ones, big ones and strings.
function combine(a, b) {
  return a + b;
}

function repeat(start, step, times) {
  result = start;
  i = 0;
  while (i < times) {
    result = combine(result, step);
    i = i + 1;
  }
  return result;
}

function run() {
  total = repeat(0, 3, 1000000);
  total = total + repeat(5000000000, 70000, 500000);
  total = total + repeat(100000000000000000000, 12345678901234567890, 100000) / 1000000000000000;
  if (repeat("", "ab", 50000) == repeat("", "abab", 25000)) {
    total = total + 1;
  }
  return total + repeat(0, 5, 1000000);
}

function main() {
  iteration = 0;
  while (iteration < 30) {
    start = nanoTime();
    checksum = run();
    elapsed = nanoTime() - start;
    println(checksum + " " + elapsed);
    iteration = iteration + 1;
  }
}
