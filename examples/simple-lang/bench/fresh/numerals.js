// Writes Roman numerals, and counts how often the last two digits' numerals occur.
function digit(n, one, five, ten) {
  if (n === 9) return one + ten;
  if (n === 4) return one + five;
  let text = "";
  if (n >= 5) {
    text = five;
    n -= 5;
  }
  for (; n > 0; n--) text += one;
  return text;
}

function numeral(n) {
  return digit(Math.trunc(n / 10), "X", "L", "C") + digit(n % 10, "I", "V", "X");
}

function run() {
  const counts = new Map();
  for (let n = 0; n < 100; n++) counts.set(numeral(n), 0);
  for (let n = 0; n < 200000; n++) {
    const key = numeral((n * n) % 100);
    counts.set(key, counts.get(key) + 1);
  }
  return counts.get("XXV") * 1000000 + counts.get("LXXXIX");
}

for (let iteration = 0; iteration < 30; iteration++) {
  const start = process.hrtime.bigint();
  const checksum = run();
  const elapsed = process.hrtime.bigint() - start;
  console.log(`${checksum} ${elapsed}`);
}
