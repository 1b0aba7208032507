// The product of two square matrices, by the plain triple loop.

function size() { return 1200; }
function rounds() { return 5; }

function kernel(n, a, b, c) {
  i = 0;
  while (i < n) {
    j = 0;
    while (j < n) {
      sum = 0.0;
      k = 0;
      while (k < n) {
        sum = sum + a[i * n + k] * b[k * n + j];
        k = k + 1;
      }
      c[i * n + j] = sum;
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
  a = fill(n * n, 0.001, 0.5);
  b = fill(n * n, -0.002, 1.5);
  c = floatArray(n * n);
  round = 0;
  while (round < rounds()) {
    start = nanoTime();
    kernel(n, a, b, c);
    checksum = sample(c);
    println(checksum + " " + (nanoTime() - start));
    round = round + 1;
  }
}
