// The towers of Hanoi, with each pile a linked list.
function move(from, to) {
  disk = from.top;
  from.top = disk.below;
  disk.below = to.top;
  to.top = disk;
  return disk.size;
}

function transfer(n, from, to, spare) {
  if (n == 0) {
    return 0;
  }
  return transfer(n - 1, from, spare, to) + move(from, to) + transfer(n - 1, spare, to, from);
}

function nil() {}

function pile(height) {
  p = new();
  p.top = nil();
  while (height > 0) {
    disk = new();
    disk.size = height;
    disk.below = p.top;
    p.top = disk;
    height = height - 1;
  }
  return p;
}

function run() {
  return transfer(21, pile(21), pile(0), pile(0));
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
