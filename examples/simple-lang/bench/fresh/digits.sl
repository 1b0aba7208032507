// Digits of pi by a spigot, in ever larger integers.
function run() {
  q = 1;
  r = 180;
  t = 60;
  sum = 0;
  i = 2;
  while (i < 1200) {
    u = 3 * (3 * i + 1) * (3 * i + 2);
    digit = (q * (27 * i - 12) + 5 * r) / (5 * t);
    r = 10 * u * (q * (5 * i - 2) + r - digit * t);
    q = 10 * q * i * (2 * i - 1);
    t = t * u;
    sum = sum + digit * i;
    i = i + 1;
  }
  return sum;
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
