// Counts the solutions of the n-queens puzzle by backtracking.
function isSafe(queen, column) {
  distance = 1;
  while (queen.row > 0) {
    offset = queen.column - column;
    if (offset == 0 || offset == distance || offset + distance == 0) {
      return 1 == 0;
    }
    queen = queen.previous;
    distance = distance + 1;
  }
  return 1 == 1;
}

function place(previous, row, column) {
  queen = new();
  queen.previous = previous;
  queen.row = row;
  queen.column = column;
  return queen;
}

function solve(last, size) {
  if (last.row == size) {
    return 1;
  }
  solutions = 0;
  column = 0;
  while (column < size) {
    if (isSafe(last, column)) {
      solutions = solutions + solve(place(last, last.row + 1, column), size);
    }
    column = column + 1;
  }
  return solutions;
}

function none() {}

function run() {
  total = 0;
  size = 4;
  while (size <= 11) {
    total = total + solve(place(none(), 0, 0), size);
    size = size + 1;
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
