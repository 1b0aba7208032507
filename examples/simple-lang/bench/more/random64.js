// A random walk, driven by a generator modulo 2^64.
function run() {
  let state = 88172645463325252n;
  let position = 0;
  let farthest = 0;
  for (let i = 0; i < 120000; i++) {
    state = (state * 6364136223846793005n + 1442695040888963407n) % 18446744073709551616n;
    position += (Number(state / 4294967296n) % 7) - 3;
    if (position * position > farthest) farthest = position * position;
  }
  return farthest + position;
}

for (let iteration = 0; iteration < 30; iteration++) {
  const start = process.hrtime.bigint();
  const checksum = run();
  const elapsed = process.hrtime.bigint() - start;
  console.log(`${checksum} ${elapsed}`);
}
