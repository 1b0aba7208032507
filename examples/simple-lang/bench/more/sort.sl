// Quicksort on an object used as an array.
function mod(a, b) {
  return a - a / b * b;
}

function quicksort(items, low, high) {
  if (low >= high) {
    return;
  }
  pivot = items[(low + high) / 2];
  i = low;
  j = high;
  while (i <= j) {
    while (items[i] < pivot) {
      i = i + 1;
    }
    while (items[j] > pivot) {
      j = j - 1;
    }
    if (i <= j) {
      item = items[i];
      items[i] = items[j];
      items[j] = item;
      i = i + 1;
      j = j - 1;
    }
  }
  quicksort(items, low, j);
  quicksort(items, i, high);
}

function run() {
  total = 0;
  seed = 7;
  round = 0;
  while (round < 160) {
    items = new();
    i = 0;
    while (i < 1000) {
      seed = mod(seed * 75 + 74, 65537);
      items[i] = seed;
      i = i + 1;
    }
    quicksort(items, 0, 999);
    total = total + items[round] + items[500];
    round = round + 1;
  }
  return total;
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
