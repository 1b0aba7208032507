// Prices orders through 35 small functions.
function mod(a, b) {
  return a - a / b * b;
}

function square(x) {
  return x * x;
}

function twice(x) {
  return x + x;
}

function negate(x) {
  return 0 - x;
}

function half(x) {
  return x / 2;
}

function lesser(a, b) {
  if (a < b) {
    return a;
  }
  return b;
}

function greater(a, b) {
  if (a > b) {
    return a;
  }
  return b;
}

function magnitude(x) {
  if (x < 0) {
    return negate(x);
  }
  return x;
}

function clamp(x, low, high) {
  return lesser(greater(x, low), high);
}

function distance(a, b) {
  return magnitude(a - b);
}

function average(a, b) {
  return half(a + b);
}

function percent(x, rate) {
  return x * rate / 100;
}

function isMultiple(x, n) {
  return mod(x, n) == 0;
}

function isEven(x) {
  return isMultiple(x, 2);
}

function isBetween(x, low, high) {
  return low <= x && x <= high;
}

function quantity(order) {
  return mod(order, 13) + 1;
}

function unitPrice(order) {
  return mod(order, 997) + 50;
}

function zone(order) {
  return mod(order, 7);
}

function weekday(order) {
  return mod(order / 100, 7);
}

function isWeekend(order) {
  return isBetween(weekday(order), 5, 6);
}

function isMember(order) {
  return isMultiple(order, 3);
}

function isFragile(order) {
  return isEven(zone(order)) && isMultiple(order, 5);
}

function subtotal(order) {
  return quantity(order) * unitPrice(order);
}

function bulkRate(order) {
  return clamp(twice(quantity(order)) - 10, 0, 12);
}

function memberRate(order) {
  if (isMember(order)) {
    return 5;
  }
  return 0;
}

function discountRate(order) {
  return lesser(bulkRate(order) + memberRate(order), 15);
}

function discount(order) {
  return percent(subtotal(order), discountRate(order));
}

function net(order) {
  return subtotal(order) - discount(order);
}

function taxRate(order) {
  if (isEven(zone(order))) {
    return 19;
  }
  return 7;
}

function tax(order) {
  return percent(net(order), taxRate(order));
}

function weight(order) {
  return average(quantity(order), square(zone(order)));
}

function freight(order) {
  return weight(order) * distance(zone(order), 3);
}

function packing(order) {
  if (isFragile(order)) {
    return twice(weight(order));
  }
  return 1;
}

function surcharge(order) {
  if (isWeekend(order)) {
    return 25;
  }
  return 0;
}

function shipping(order) {
  return clamp(freight(order) + packing(order), 5, 60) + surcharge(order);
}

function invoice(order) {
  return net(order) + tax(order) + shipping(order);
}

function run() {
  total = 0;
  order = 0;
  while (order < 350000) {
    total = total + invoice(order);
    order = order + 1;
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
