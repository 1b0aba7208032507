// Binomial coefficients modulo a prime near 2^30, with inverses by Fermat's theorem.
function mod(a, b) {
  return a - a / b * b;
}

function power(base, exponent, prime) {
  result = 1;
  while (exponent > 0) {
    if (mod(exponent, 2) == 1) {
      result = mod(result * base, prime);
    }
    base = mod(base * base, prime);
    exponent = exponent / 2;
  }
  return result;
}

function run() {
  prime = 1000000007;
  n = 8000;
  coefficient = 1;
  total = 0;
  k = 1;
  while (k <= n) {
    coefficient = mod(mod(coefficient * (n - k + 1), prime) * power(k, prime - 2, prime), prime);
    total = total + coefficient;
    k = k + 1;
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
