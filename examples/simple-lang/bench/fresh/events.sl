// A queue of timed events, kept as a skew heap.
function mod(a, b) {
  return a - a / b * b;
}

function nil() {}

function meld(a, b) {
  if (isNull(a)) {
    return b;
  }
  if (isNull(b)) {
    return a;
  }
  if (b.time < a.time) {
    return meld(b, a);
  }
  right = a.right;
  a.right = a.left;
  a.left = meld(right, b);
  return a;
}

function event(time) {
  e = new();
  e.time = time;
  e.left = nil();
  e.right = nil();
  return e;
}

function run() {
  queue = nil();
  i = 0;
  while (i < 1000) {
    queue = meld(queue, event(mod(i * 7919, 1009)));
    i = i + 1;
  }
  while (i < 200000) {
    next = event(queue.time + mod(i * 31, 977));
    queue = meld(meld(queue.left, queue.right), next);
    i = i + 1;
  }
  return queue.time;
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
