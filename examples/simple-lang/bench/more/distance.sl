// The edit distance of two sequences, by dynamic programming over rows.
function mod(a, b) {
  return a - a / b * b;
}

function sequence(length, seed) {
  items = new();
  i = 0;
  while (i < length) {
    seed = mod(seed * 75 + 74, 65537);
    items[i] = mod(seed, 4);
    i = i + 1;
  }
  return items;
}

function least(a, b) {
  if (a < b) {
    return a;
  }
  return b;
}

function run() {
  n = 1500;
  a = sequence(n, 1);
  b = sequence(n, 2);
  above = new();
  j = 0;
  while (j <= n) {
    above[j] = j;
    j = j + 1;
  }
  i = 1;
  while (i <= n) {
    row = new();
    row[0] = i;
    j = 1;
    while (j <= n) {
      cost = 1;
      if (a[i - 1] == b[j - 1]) {
        cost = 0;
      }
      row[j] = least(least(above[j], row[j - 1]) + 1, above[j - 1] + cost);
      j = j + 1;
    }
    above = row;
    i = i + 1;
  }
  return above[n];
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
