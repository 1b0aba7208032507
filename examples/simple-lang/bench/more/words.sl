// Counts words in an object used as a map with string keys.
function mod(a, b) {
  return a - a / b * b;
}

function word(n) {
  return "word" + n;
}

function run() {
  counts = new();
  i = 0;
  while (i < 2000) {
    counts[word(i)] = 0;
    i = i + 1;
  }
  seed = 7;
  i = 0;
  while (i < 120000) {
    seed = mod(seed * 75 + 74, 65537);
    key = word(mod(seed, 2000));
    counts[key] = counts[key] + 1;
    i = i + 1;
  }
  total = 0;
  i = 0;
  while (i < 2000) {
    total = total + counts[word(i)] * i;
    i = i + 1;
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
