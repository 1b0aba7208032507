// A call meets four functions. Its cache holds three.
function add(a, b) { return a + b; }

function total(items, price) {
  sum = 0;
  i = 0;
  while (i < items.count) {
    sum = add(sum, price(items[i]));
    if (sum < 0) { return 0 - sum; }
    i = i + 1;
  }
  return sum;
}

function list(x) { return x; }
function half(x) { return x / 2; }
function taxed(x) { return x * 120 / 100; }
function free(x) { return 0; }

function order(price, value) {
  items = new();
  items.count = 1;
  items[0] = value;
  i = 0;
  while (i < 200000) { total(items, price); i = i + 1; }
}

function main() {
  order(list, 5);
  order(half, 8);
  order(taxed, 5);
  order(free, 5);
}
