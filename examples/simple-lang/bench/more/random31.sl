// Estimates pi with a 31-bit generator whose products lie between 2^53 and 2^63.
function mod(a, b) {
  return a - a / b * b;
}

function next(random) {
  random.seed = mod(random.seed * 1103515245 + 12345, 2147483648);
  return random.seed / 65536;
}

function run() {
  random = new();
  random.seed = 42;
  inside = 0;
  i = 0;
  while (i < 250000) {
    x = next(random);
    y = next(random);
    if (x * x + y * y < 32768 * 32768) {
      inside = inside + 1;
    }
    i = i + 1;
  }
  return inside;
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
