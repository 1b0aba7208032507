// Counts the solutions of the n-queens puzzle by backtracking.
function isSafe(queen, column) {
  for (let distance = 1; queen.row > 0; distance++) {
    const offset = queen.column - column;
    if (offset === 0 || offset === distance || offset + distance === 0) return false;
    queen = queen.previous;
  }
  return true;
}

function place(previous, row, column) {
  return { previous, row, column };
}

function solve(last, size) {
  if (last.row === size) return 1;
  let solutions = 0;
  for (let column = 0; column < size; column++) {
    if (isSafe(last, column)) solutions += solve(place(last, last.row + 1, column), size);
  }
  return solutions;
}

function run() {
  let total = 0;
  for (let size = 4; size <= 11; size++) total += solve(place(null, 0, 0), size);
  return total;
}

for (let iteration = 0; iteration < 30; iteration++) {
  const start = process.hrtime.bigint();
  const checksum = run();
  const elapsed = process.hrtime.bigint() - start;
  console.log(`${checksum} ${elapsed}`);
}
