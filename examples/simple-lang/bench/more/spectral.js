// The spectral norm of an infinite matrix, by the power method.
function entry(i, j) {
  return 1 / (((i + j) * (i + j + 1)) / 2 + i + 1);
}

function multiply(from, to, n, isTransposed) {
  for (let i = 0; i < n; i++) {
    let sum = 0;
    for (let j = 0; j < n; j++) sum += (isTransposed ? entry(j, i) : entry(i, j)) * from[j];
    to[i] = sum;
  }
}

function run() {
  const n = 700;
  const u = new Float64Array(n);
  const v = new Float64Array(n);
  u[0] = 1;
  for (let round = 0; round < 10; round++) {
    multiply(u, v, n, false);
    multiply(v, u, n, true);
  }
  return Math.trunc(u[0] * 1000000);
}

for (let iteration = 0; iteration < 30; iteration++) {
  const start = process.hrtime.bigint();
  const checksum = run();
  const elapsed = process.hrtime.bigint() - start;
  console.log(`${checksum} ${elapsed}`);
}
