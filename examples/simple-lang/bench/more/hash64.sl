// A 64-bit multiplicative hash over the bytes of consecutive numbers.
function mod(a, b) {
  return a - a / b * b;
}

function hash(value) {
  h = 14695981039346656037;
  while (value > 0) {
    h = mod((h + mod(value, 256)) * 1099511628211, 18446744073709551616);
    value = value / 256;
  }
  return h;
}

function run() {
  total = 0;
  i = 0;
  while (i < 40000) {
    total = total + mod(hash(1000000 + i * 37), 1024);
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
