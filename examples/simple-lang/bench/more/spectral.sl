// The spectral norm of an infinite matrix, by the power method.
function entry(i, j) {
  return 1.0 / ((i + j) * (i + j + 1) / 2 + i + 1);
}

function multiply(from, to, n, isTransposed) {
  i = 0;
  while (i < n) {
    sum = 0;
    j = 0;
    while (j < n) {
      if (isTransposed) {
        sum = sum + entry(j, i) * from[j];
      } else {
        sum = sum + entry(i, j) * from[j];
      }
      j = j + 1;
    }
    to[i] = sum;
    i = i + 1;
  }
}

function run() {
  n = 700;
  u = floatArray(n);
  v = floatArray(n);
  u[0] = 1;
  round = 0;
  while (round < 10) {
    multiply(u, v, n, 1 == 0);
    multiply(v, u, n, 1 == 1);
    round = round + 1;
  }
  return toInt(u[0] * 1000000);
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
