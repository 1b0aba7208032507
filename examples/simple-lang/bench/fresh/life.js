// The game of life on a torus, in two integer arrays.
function neighbours(cells, size, x, y) {
  let count = 0;
  for (let dy = size - 1; dy <= size + 1; dy++) {
    const row = ((y + dy) % size) * size;
    count += cells[row + ((x + size - 1) % size)] + cells[row + x] + cells[row + ((x + 1) % size)];
  }
  return count - cells[y * size + x];
}

function run() {
  const size = 96;
  let cells = new Int32Array(size * size);
  let next = new Int32Array(size * size);
  for (let i = 0; i < size * size; i++) cells[i] = Math.trunc((Math.trunc((i * i) / 7) % 3) / 2);
  let births = 0;
  for (let generation = 0; generation < 100; generation++) {
    for (let i = 0; i < size * size; i++) {
      const count = neighbours(cells, size, i % size, Math.trunc(i / size));
      next[i] = 0;
      if (count === 3 || (count === 2 && cells[i] === 1)) {
        next[i] = 1;
        births += 1 - cells[i];
      }
    }
    [cells, next] = [next, cells];
  }
  return births;
}

for (let iteration = 0; iteration < 30; iteration++) {
  const start = process.hrtime.bigint();
  const checksum = run();
  const elapsed = process.hrtime.bigint() - start;
  console.log(`${checksum} ${elapsed}`);
}
