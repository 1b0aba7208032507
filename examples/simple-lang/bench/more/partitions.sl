// Counts the ways to write a number as a sum of distinct squares, by backtracking.
function ways(rest, root) {
  if (rest == 0) {
    return 1;
  }
  count = 0;
  while (root * root <= rest) {
    count = count + ways(rest - root * root, root + 1);
    root = root + 1;
  }
  return count;
}

function run() {
  return ways(1900, 1);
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
