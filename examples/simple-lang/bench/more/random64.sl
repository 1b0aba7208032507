// A random walk, driven by a generator modulo 2^64.
function mod(a, b) {
  return a - a / b * b;
}

function run() {
  state = 88172645463325252;
  position = 0;
  farthest = 0;
  i = 0;
  while (i < 120000) {
    state = mod(state * 6364136223846793005 + 1442695040888963407, 18446744073709551616);
    position = position + mod(state / 4294967296, 7) - 3;
    if (position * position > farthest) {
      farthest = position * position;
    }
    i = i + 1;
  }
  return farthest + position;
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
