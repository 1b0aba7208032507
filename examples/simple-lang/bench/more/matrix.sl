// Multiplies matrices held in float arrays.
function matrix(n, scale) {
  m = floatArray(n * n);
  i = 0;
  while (i < n * n) {
    m[i] = (i % 17 - 8) * scale;
    i = i + 1;
  }
  return m;
}

function multiply(a, b, n) {
  c = floatArray(n * n);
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
  return c;
}

function run() {
  n = 200;
  c = multiply(matrix(n, 0.3), matrix(n, 0.7), n);
  total = 0.0;
  i = 0;
  while (i < n * n) {
    total = total + abs(c[i]);
    i = i + 1;
  }
  return toInt(total);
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
