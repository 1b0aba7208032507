// Counts the ways to write a number as a sum of distinct squares, by backtracking.
function ways(rest, root) {
  if (rest === 0) return 1;
  let count = 0;
  for (; root * root <= rest; root++) count += ways(rest - root * root, root + 1);
  return count;
}

function run() {
  return ways(1900, 1);
}

for (let iteration = 0; iteration < 30; iteration++) {
  const start = process.hrtime.bigint();
  const checksum = run();
  const elapsed = process.hrtime.bigint() - start;
  console.log(`${checksum} ${elapsed}`);
}
