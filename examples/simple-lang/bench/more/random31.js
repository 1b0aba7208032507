// Estimates pi with a 31-bit generator whose products lie between 2^53 and 2^63.
function next(random) {
  random.seed = (random.seed * 1103515245n + 12345n) % 2147483648n;
  return Number(random.seed / 65536n);
}

function run() {
  const random = { seed: 42n };
  let inside = 0;
  for (let i = 0; i < 250000; i++) {
    const x = next(random);
    const y = next(random);
    if (x * x + y * y < 32768 * 32768) inside++;
  }
  return inside;
}

for (let iteration = 0; iteration < 30; iteration++) {
  const start = process.hrtime.bigint();
  const checksum = run();
  const elapsed = process.hrtime.bigint() - start;
  console.log(`${checksum} ${elapsed}`);
}
