// The sum and the maximum of an array of integers, twenty times over.

function size() { return 32000000; }
function rounds() { return 5; }

function kernel(n, x) {
  sum = 0;
  largest = 0;
  i = 0;
  while (i < n) {
    sum = sum + x[i];
    largest = max(largest, x[i]);
    i = i + 1;
  }
  return sum + largest;
}

function main() {
  n = size();
  x = intArray(n);
  i = 0;
  while (i < n) {
    x[i] = i * 37 % 1009;
    i = i + 1;
  }
  round = 0;
  while (round < rounds()) {
    start = nanoTime();
    checksum = 0;
    step = 0;
    while (step < 20) {
      checksum = checksum + kernel(n, x);
      step = step + 1;
    }
    println(checksum + " " + (nanoTime() - start));
    round = round + 1;
  }
}
