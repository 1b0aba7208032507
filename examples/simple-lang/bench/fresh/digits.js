// Digits of pi by a spigot, in ever larger integers.
function run() {
  let [q, r, t, sum] = [1n, 180n, 60n, 0n];
  for (let i = 2n; i < 1200n; i++) {
    const u = 3n * (3n * i + 1n) * (3n * i + 2n);
    const digit = (q * (27n * i - 12n) + 5n * r) / (5n * t);
    r = 10n * u * (q * (5n * i - 2n) + r - digit * t);
    q = 10n * q * i * (2n * i - 1n);
    t *= u;
    sum += digit * i;
  }
  return sum;
}

for (let iteration = 0; iteration < 30; iteration++) {
  const start = process.hrtime.bigint();
  const checksum = run();
  const elapsed = process.hrtime.bigint() - start;
  console.log(`${checksum} ${elapsed}`);
}
