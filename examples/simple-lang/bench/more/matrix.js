// Multiplies matrices held in float arrays.
function matrix(n, scale) {
  const m = new Float64Array(n * n);
  for (let i = 0; i < n * n; i++) m[i] = ((i % 17) - 8) * scale;
  return m;
}

function multiply(a, b, n) {
  const c = new Float64Array(n * n);
  for (let i = 0; i < n; i++) {
    for (let j = 0; j < n; j++) {
      let sum = 0;
      for (let k = 0; k < n; k++) sum += a[i * n + k] * b[k * n + j];
      c[i * n + j] = sum;
    }
  }
  return c;
}

function run() {
  const n = 200;
  const c = multiply(matrix(n, 0.3), matrix(n, 0.7), n);
  let total = 0;
  for (let i = 0; i < n * n; i++) total += Math.abs(c[i]);
  return Math.trunc(total);
}

for (let iteration = 0; iteration < 30; iteration++) {
  const start = process.hrtime.bigint();
  const checksum = run();
  const elapsed = process.hrtime.bigint() - start;
  console.log(`${checksum} ${elapsed}`);
}
