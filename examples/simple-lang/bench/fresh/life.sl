// The game of life on a torus, in two integer arrays.
function neighbours(cells, size, x, y) {
  count = 0;
  dy = size - 1;
  while (dy <= size + 1) {
    row = (y + dy) % size * size;
    count = count + cells[row + (x + size - 1) % size] + cells[row + x] + cells[row + (x + 1) % size];
    dy = dy + 1;
  }
  return count - cells[y * size + x];
}

function run() {
  size = 96;
  cells = intArray(size * size);
  next = intArray(size * size);
  i = 0;
  while (i < size * size) {
    cells[i] = i * i / 7 % 3 / 2;
    i = i + 1;
  }
  births = 0;
  generation = 0;
  while (generation < 100) {
    i = 0;
    while (i < size * size) {
      count = neighbours(cells, size, i % size, i / size);
      next[i] = 0;
      if (count == 3 || count == 2 && cells[i] == 1) {
        next[i] = 1;
        births = births + 1 - cells[i];
      }
      i = i + 1;
    }
    old = cells;
    cells = next;
    next = old;
    generation = generation + 1;
  }
  return births;
}

function main() {
  iteration = 0;
  while (iteration < 30) {
    start = nanoTime();
    checksum = run();
    elapsed = nanoTime() - start;
    println(checksum + " " + elapsed);
    iteration = iteration + 1;
  }
}
