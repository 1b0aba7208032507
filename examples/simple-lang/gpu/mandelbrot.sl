// Escape times on a square grid.

function size() { return 2048; }
function rounds() { return 5; }

function kernel(n, limit, counts) {
  row = 0;
  while (row < n) {
    column = 0;
    while (column < n) {
      cr = 2.5 * column / n - 2.0;
      ci = 2.5 * row / n - 1.25;
      zr = 0.0;
      zi = 0.0;
      k = 0;
      while (k < limit && zr * zr + zi * zi <= 4.0) {
        next = zr * zr - zi * zi + cr;
        zi = 2.0 * zr * zi + ci;
        zr = next;
        k = k + 1;
      }
      counts[row * n + column] = k;
      column = column + 1;
    }
    row = row + 1;
  }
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
  counts = intArray(n * n);
  round = 0;
  while (round < rounds()) {
    start = nanoTime();
    kernel(n, 1000, counts);
    checksum = sample(counts);
    println(checksum + " " + (nanoTime() - start));
    round = round + 1;
  }
}
