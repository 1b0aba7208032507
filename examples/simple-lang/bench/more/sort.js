// Quicksort on an object used as an array.
function quicksort(items, low, high) {
  if (low >= high) return;
  const pivot = items[Math.floor((low + high) / 2)];
  let i = low;
  let j = high;
  while (i <= j) {
    while (items[i] < pivot) i++;
    while (items[j] > pivot) j--;
    if (i <= j) {
      const item = items[i];
      items[i++] = items[j];
      items[j--] = item;
    }
  }
  quicksort(items, low, j);
  quicksort(items, i, high);
}

function run() {
  let total = 0;
  let seed = 7;
  for (let round = 0; round < 160; round++) {
    const items = [];
    for (let i = 0; i < 1000; i++) {
      seed = (seed * 75 + 74) % 65537;
      items[i] = seed;
    }
    quicksort(items, 0, 999);
    total += items[round] + items[500];
  }
  return total;
}

for (let iteration = 0; iteration < 30; iteration++) {
  const start = process.hrtime.bigint();
  const checksum = run();
  const elapsed = process.hrtime.bigint() - start;
  console.log(`${checksum} ${elapsed}`);
}
