// Fermat's test and trial division, with dividends between 2^31 and 2^53.
function power(base, exponent, modulus) {
  let result = 1;
  while (exponent > 0) {
    if (exponent % 2 === 1) result = (result * base) % modulus;
    base = (base * base) % modulus;
    exponent = Math.floor(exponent / 2);
  }
  return result;
}

function smallestFactor(n) {
  for (let divisor = 3; divisor * divisor <= n; divisor += 2) {
    if (n % divisor === 0) return divisor;
  }
  return n;
}

function run() {
  let total = 0;
  for (let n = 50000001; n < 50020000; n += 2) {
    if (power(2, n - 1, n) === 1) total++;
  }
  for (let n = 10000000001; n < 10000000200; n += 2) total += smallestFactor(n);
  return total;
}

for (let iteration = 0; iteration < 30; iteration++) {
  const start = process.hrtime.bigint();
  const checksum = run();
  const elapsed = process.hrtime.bigint() - start;
  console.log(`${checksum} ${elapsed}`);
}
