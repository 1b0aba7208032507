// y = a * x + y, twenty times over.

function size() { return 16000000; }
function rounds() { return 5; }

function kernel(n, a, x, y) {
  i = 0;
  while (i < n) {
    y[i] = a * x[i] + y[i];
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
  x = fill(n, 0.001, 0.5);
  y = fill(n, 0.002, 1.5);
  round = 0;
  while (round < rounds()) {
    start = nanoTime();
    step = 0;
    while (step < 20) {
      kernel(n, 0.25, x, y);
      step = step + 1;
    }
    checksum = sample(y);
    println(checksum + " " + (nanoTime() - start));
    round = round + 1;
  }
}
