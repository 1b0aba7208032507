// A queue of timed events, kept as a skew heap.
function meld(a, b) {
  if (a === null) return b;
  if (b === null) return a;
  if (b.time < a.time) return meld(b, a);
  const right = a.right;
  a.right = a.left;
  a.left = meld(right, b);
  return a;
}

function event(time) {
  return { time, left: null, right: null };
}

function run() {
  let queue = null;
  let i = 0;
  for (; i < 1000; i++) queue = meld(queue, event((i * 7919) % 1009));
  for (; i < 200000; i++) {
    const next = event(queue.time + ((i * 31) % 977));
    queue = meld(meld(queue.left, queue.right), next);
  }
  return queue.time;
}

for (let iteration = 0; iteration < 30; iteration++) {
  const start = process.hrtime.bigint();
  const checksum = run();
  const elapsed = process.hrtime.bigint() - start;
  console.log(`${checksum} ${elapsed}`);
}
