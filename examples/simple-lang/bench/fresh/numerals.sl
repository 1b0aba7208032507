// Writes Roman numerals, and counts how often the last two digits' numerals occur.
function mod(a, b) {
  return a - a / b * b;
}

function digit(n, one, five, ten) {
  if (n == 9) {
    return one + ten;
  }
  if (n == 4) {
    return one + five;
  }
  text = "";
  if (n >= 5) {
    text = five;
    n = n - 5;
  }
  while (n > 0) {
    text = text + one;
    n = n - 1;
  }
  return text;
}

function numeral(n) {
  return digit(n / 10, "X", "L", "C") + digit(mod(n, 10), "I", "V", "X");
}

function run() {
  counts = new();
  n = 0;
  while (n < 100) {
    counts[numeral(n)] = 0;
    n = n + 1;
  }
  n = 0;
  while (n < 200000) {
    key = numeral(mod(n * n, 100));
    counts[key] = counts[key] + 1;
    n = n + 1;
  }
  return counts["XXV"] * 1000000 + counts["LXXXIX"];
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
