// A 64-bit multiplicative hash over the bytes of consecutive numbers.
function hash(value) {
  let h = 14695981039346656037n;
  while (value > 0) {
    h = ((h + BigInt(value % 256)) * 1099511628211n) % 18446744073709551616n;
    value = Math.floor(value / 256);
  }
  return h;
}

function run() {
  let total = 0;
  for (let i = 0; i < 40000; i++) total += Number(hash(1000000 + i * 37) % 1024n);
  return total;
}

for (let iteration = 0; iteration < 30; iteration++) {
  const start = process.hrtime.bigint();
  const checksum = run();
  const elapsed = process.hrtime.bigint() - start;
  console.log(`${checksum} ${elapsed}`);
}
