// The edit distance of two sequences, by dynamic programming over rows.
function sequence(length, seed) {
  const items = [];
  for (let i = 0; i < length; i++) {
    seed = (seed * 75 + 74) % 65537;
    items[i] = seed % 4;
  }
  return items;
}

function least(a, b) {
  return a < b ? a : b;
}

function run() {
  const n = 1500;
  const a = sequence(n, 1);
  const b = sequence(n, 2);
  let above = [];
  for (let j = 0; j <= n; j++) above[j] = j;
  for (let i = 1; i <= n; i++) {
    const row = [i];
    for (let j = 1; j <= n; j++) {
      const cost = a[i - 1] === b[j - 1] ? 0 : 1;
      row[j] = least(least(above[j], row[j - 1]) + 1, above[j - 1] + cost);
    }
    above = row;
  }
  return above[n];
}

for (let iteration = 0; iteration < 30; iteration++) {
  const start = process.hrtime.bigint();
  const checksum = run();
  const elapsed = process.hrtime.bigint() - start;
  console.log(`${checksum} ${elapsed}`);
}
