// One loop of each kind that needs more than independent iterations.

function size() { return 4000000; }
function rounds() { return 5; }
function kind() { return sum; }

function rows(n, x, a, b, c) {
  i = 0;
  while (i < n) {
    j = 0;
    while (j < n) {
      total = 0.0;
      k = 0;
      while (k < n) {
        total = total + a[i][k] * b[k][j];
        k = k + 1;
      }
      c[i][j] = total;
      j = j + 1;
    }
    i = i + 1;
  }
  return c[0][n - 1] + c[n - 1][0];
}

function count(n, x) {
  steps = 0.0;
  i = 0;
  while (i < n) {
    v = x[i];
    k = 0;
    while (k < 60) {
      v = 3.9 * v * (1.5 - v) / 1.5;
      k = k + 1;
    }
    steps = steps + toFloat(floor(v * 10.0));
    i = i + 1;
  }
  return steps;
}

function sum(n, x) {
  total = 0.0;
  i = 0;
  while (i < n) {
    total = total + exp(sin(x[i])) * log(x[i] + cos(x[i]));
    i = i + 1;
  }
  return total;
}

function place(n, x) {
  least = 1.0e9;
  at = -1;
  i = 0;
  while (i < n) {
    v = exp(sin(x[i] * i)) * log(x[i] + cos(x[i]));
    if (v < least) {
      least = v;
      at = i;
    }
    i = i + 1;
  }
  return at + least;
}

// De Casteljau's points on a curve of degree 11.
function scratch(n, x) {
  y = floatArray(n);
  i = 0;
  while (i < n) {
    t = floatArray(12);
    k = 0;
    while (k < 12) {
      t[k] = k % 5;
      k = k + 1;
    }
    last = 11;
    while (last > 0) {
      k = 0;
      while (k < last) {
        t[k] = t[k] + (t[k + 1] - t[k]) * x[i];
        k = k + 1;
      }
      last = last - 1;
    }
    y[i] = t[0];
    i = i + 1;
  }
  return y[0] + y[n - 1];
}

function numbers(n) {
  array = floatArray(n);
  i = 0;
  while (i < n) {
    array[i] = (i * 37 % 1009) / 1009.0 + 0.5;
    i = i + 1;
  }
  return array;
}

function matrix(n) {
  all = new();
  i = 0;
  while (kind() == rows && i < n) {
    all[i] = numbers(n);
    i = i + 1;
  }
  return all;
}

function main() {
  n = size();
  x = numbers(n);
  a = matrix(n);
  b = matrix(n);
  c = matrix(n);
  work = kind();
  round = 0;
  while (round < rounds()) {
    start = nanoTime();
    checksum = work(n, x, a, b, c);
    println(checksum + " " + (nanoTime() - start));
    round = round + 1;
  }
}
