// Greatest common divisors and digit sums of small numbers.
function mod(a, b) {
  return a - a / b * b;
}

function gcd(a, b) {
  while (b != 0) {
    rest = mod(a, b);
    a = b;
    b = rest;
  }
  return a;
}

function digitSum(n) {
  sum = 0;
  while (n > 0) {
    sum = sum + mod(n, 10);
    n = n / 10;
  }
  return sum;
}

function run() {
  total = 0;
  i = 1;
  while (i <= 250000) {
    total = total + gcd(i * 7 + 3, 360360) + digitSum(i * 31);
    i = i + 1;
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
