// The towers of Hanoi, with each pile a linked list.
function move(from, to) {
  const disk = from.top;
  from.top = disk.below;
  disk.below = to.top;
  to.top = disk;
  return disk.size;
}

function transfer(n, from, to, spare) {
  if (n === 0) return 0;
  return transfer(n - 1, from, spare, to) + move(from, to) + transfer(n - 1, spare, to, from);
}

function pile(height) {
  const p = { top: null };
  for (; height > 0; height--) p.top = { size: height, below: p.top };
  return p;
}

function run() {
  return transfer(21, pile(21), pile(0), pile(0));
}

for (let iteration = 0; iteration < 30; iteration++) {
  const start = process.hrtime.bigint();
  const checksum = run();
  const elapsed = process.hrtime.bigint() - start;
  console.log(`${checksum} ${elapsed}`);
}
