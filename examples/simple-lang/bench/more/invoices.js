// Prices orders through 35 small functions.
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
  return Math.trunc(x / 2);
}

function lesser(a, b) {
  return a < b ? a : b;
}

function greater(a, b) {
  return a > b ? a : b;
}

function magnitude(x) {
  return x < 0 ? negate(x) : x;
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
  return Math.trunc(x * rate / 100);
}

function isMultiple(x, n) {
  return x % n === 0;
}

function isEven(x) {
  return isMultiple(x, 2);
}

function isBetween(x, low, high) {
  return low <= x && x <= high;
}

function quantity(order) {
  return order % 13 + 1;
}

function unitPrice(order) {
  return order % 997 + 50;
}

function zone(order) {
  return order % 7;
}

function weekday(order) {
  return Math.trunc(order / 100) % 7;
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
  return isMember(order) ? 5 : 0;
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
  return isEven(zone(order)) ? 19 : 7;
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
  return isFragile(order) ? twice(weight(order)) : 1;
}

function surcharge(order) {
  return isWeekend(order) ? 25 : 0;
}

function shipping(order) {
  return clamp(freight(order) + packing(order), 5, 60) + surcharge(order);
}

function invoice(order) {
  return net(order) + tax(order) + shipping(order);
}

function run() {
  let total = 0;
  for (let order = 0; order < 350000; order++) total += invoice(order);
  return total;
}

for (let iteration = 0; iteration < 30; iteration++) {
  const start = process.hrtime.bigint();
  const checksum = run();
  const elapsed = process.hrtime.bigint() - start;
  console.log(`${checksum} ${elapsed}`);
}
