// Prices of European calls, at twenty volatilities.

function size() { return 4000000; }
function rounds() { return 5; }

// The normal distribution, by a polynomial of Abramowitz and Stegun.
function normal(d) {
  k = 1.0 / (1.0 + 0.2316419 * abs(d));
  series = k * (0.31938153 + k * (-0.356563782 + k * (1.781477937 + k * (-1.821255978 + k * 1.330274429))));
  tail = 0.3989422804014327 * exp(-0.5 * d * d) * series;
  if (d > 0.0) { return 1.0 - tail; }
  return tail;
}

function kernel(n, rate, volatility, spot, strike, years, call) {
  i = 0;
  while (i < n) {
    spread = volatility * sqrt(years[i]);
    d = (log(spot[i] / strike[i]) + (rate + 0.5 * volatility * volatility) * years[i]) / spread;
    call[i] = spot[i] * normal(d) - strike[i] * exp(-rate * years[i]) * normal(d - spread);
    i = i + 1;
  }
}

function fill(n, scale, offset) {
  array = floatArray(n);
  i = 0;
  while (i < n) {
    array[i] = (i * 37 % 1009) * scale + offset;
    i = i + 1;
  }
  return array;
}

function sample(array) {
  sum = 0.0;
  i = 0;
  while (i < getSize(array)) {
    sum = sum + array[i];
    i = i + 61;
  }
  return sum;
}

function main() {
  n = size();
  spot = fill(n, 0.05, 10.0);
  strike = fill(n, -0.03, 50.0);
  years = fill(n, 0.005, 0.25);
  call = floatArray(n);
  round = 0;
  while (round < rounds()) {
    start = nanoTime();
    step = 0;
    while (step < 20) {
      kernel(n, 0.02, 0.105 + 0.01 * step, spot, strike, years, call);
      step = step + 1;
    }
    checksum = sample(call);
    println(checksum + " " + (nanoTime() - start));
    round = round + 1;
  }
}
