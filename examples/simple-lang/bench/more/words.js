// Counts words in an object used as a map with string keys.
function word(n) {
  return "word" + n;
}

function run() {
  const counts = {};
  for (let i = 0; i < 2000; i++) counts[word(i)] = 0;
  let seed = 7;
  for (let i = 0; i < 120000; i++) {
    seed = (seed * 75 + 74) % 65537;
    counts[word(seed % 2000)]++;
  }
  let total = 0;
  for (let i = 0; i < 2000; i++) total += counts[word(i)] * i;
  return total;
}

for (let iteration = 0; iteration < 30; iteration++) {
  const start = process.hrtime.bigint();
  const checksum = run();
  const elapsed = process.hrtime.bigint() - start;
  console.log(`${checksum} ${elapsed}`);
}
