// A hundred steps of heat flow on a square plate.

function size() { return 2048; }
function rounds() { return 5; }

function kernel(n, from, to) {
  i = 1;
  while (i < n - 1) {
    j = 1;
    while (j < n - 1) {
      at = i * n + j;
      to[at] = 0.25 * (from[at - n] + from[at + n] + from[at - 1] + from[at + 1]);
      j = j + 1;
    }
    i = i + 1;
  }
}

function fill(n, scale, offset) {
  array = floatArray(n);
  i = 0;
  while (i < n) {
    array[i] = (i * 37 % 1009) * scale + offset;
    i = i + 1;
  }
  return array;
}

function sample(array) {
  sum = 0.0;
  i = 0;
  while (i < getSize(array)) {
    sum = sum + array[i];
    i = i + 61;
  }
  return sum;
}

function main() {
  n = size();
  a = fill(n * n, 0.1, 0.0);
  b = fill(n * n, 0.1, 0.0);
  round = 0;
  while (round < rounds()) {
    start = nanoTime();
    step = 0;
    while (step < 50) {
      kernel(n, a, b);
      kernel(n, b, a);
      step = step + 1;
    }
    checksum = sample(a);
    println(checksum + " " + (nanoTime() - start));
    round = round + 1;
  }
}
