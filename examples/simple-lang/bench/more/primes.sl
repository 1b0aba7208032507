// Fermat's test and trial division, with dividends between 2^31 and 2^53.
function mod(a, b) {
  return a - a / b * b;
}

function power(base, exponent, modulus) {
  result = 1;
  while (exponent > 0) {
    if (mod(exponent, 2) == 1) {
      result = mod(result * base, modulus);
    }
    base = mod(base * base, modulus);
    exponent = exponent / 2;
  }
  return result;
}

function smallestFactor(n) {
  divisor = 3;
  while (divisor * divisor <= n) {
    if (mod(n, divisor) == 0) {
      return divisor;
    }
    divisor = divisor + 2;
  }
  return n;
}

function run() {
  total = 0;
  n = 50000001;
  while (n < 50020000) {
    if (power(2, n - 1, n) == 1) {
      total = total + 1;
    }
    n = n + 2;
  }
  n = 10000000001;
  while (n < 10000000200) {
    total = total + smallestFactor(n);
    n = n + 2;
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
