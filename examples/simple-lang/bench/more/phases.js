// The same functions see small integers, then large ones, big ones and strings.
function combine(a, b) {
  return a + b;
}

function repeat(start, step, times) {
  let result = start;
  for (let i = 0; i < times; i++) result = combine(result, step);
  return result;
}

function run() {
  let total = repeat(0, 3, 1000000);
  total += repeat(5000000000, 70000, 500000);
  total += Number(
    repeat(100000000000000000000n, 12345678901234567890n, 100000) / 1000000000000000n,
  );
  if (repeat("", "ab", 50000) === repeat("", "abab", 25000)) total++;
  return total + repeat(0, 5, 1000000);
}

for (let iteration = 0; iteration < 30; iteration++) {
  const start = process.hrtime.bigint();
  const checksum = run();
  const elapsed = process.hrtime.bigint() - start;
  console.log(`${checksum} ${elapsed}`);
}
