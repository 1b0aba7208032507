// Greatest common divisors and digit sums of small numbers.
function gcd(a, b) {
  while (b !== 0) {
    const rest = a % b;
    a = b;
    b = rest;
  }
  return a;
}

function digitSum(n) {
  let sum = 0;
  for (; n > 0; n = Math.floor(n / 10)) sum += n % 10;
  return sum;
}

function run() {
  let total = 0;
  for (let i = 1; i <= 250000; i++) total += gcd(i * 7 + 3, 360360) + digitSum(i * 31);
  return total;
}

for (let iteration = 0; iteration < 30; iteration++) {
  const start = process.hrtime.bigint();
  const checksum = run();
  const elapsed = process.hrtime.bigint() - start;
  console.log(`${checksum} ${elapsed}`);
}
