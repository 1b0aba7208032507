// Binomial coefficients modulo a prime near 2^30, with inverses by Fermat's theorem.
function power(base, exponent, prime) {
  let result = 1n;
  for (; exponent > 0; exponent = Math.floor(exponent / 2)) {
    if (exponent % 2 === 1) result = (result * base) % prime;
    base = (base * base) % prime;
  }
  return result;
}

function run() {
  const prime = 1000000007n;
  const n = 8000;
  let coefficient = 1n;
  let total = 0n;
  for (let k = 1; k <= n; k++) {
    const inverse = power(BigInt(k), 1000000005, prime);
    coefficient = (((coefficient * BigInt(n - k + 1)) % prime) * inverse) % prime;
    total += coefficient;
  }
  return total;
}

for (let iteration = 0; iteration < 30; iteration++) {
  const start = process.hrtime.bigint();
  const checksum = run();
  const elapsed = process.hrtime.bigint() - start;
  console.log(`${checksum} ${elapsed}`);
}
