// Makes and sums records of 30 fields.
function mod(a, b) {
  return a - a / b * b;
}

function report(n) {
  r = new();
  r.salesNorth = n + 0;
  r.salesSouth = n + 1;
  r.salesEast = n + 2;
  r.salesWest = n + 3;
  r.salesOnline = n + 4;
  r.costsNorth = n + 5;
  r.costsSouth = n + 6;
  r.costsEast = n + 7;
  r.costsWest = n + 8;
  r.costsOnline = n + 9;
  r.stockNorth = n + 10;
  r.stockSouth = n + 11;
  r.stockEast = n + 12;
  r.stockWest = n + 13;
  r.stockOnline = n + 14;
  r.returnsNorth = n + 15;
  r.returnsSouth = n + 16;
  r.returnsEast = n + 17;
  r.returnsWest = n + 18;
  r.returnsOnline = n + 19;
  r.ordersNorth = n + 20;
  r.ordersSouth = n + 21;
  r.ordersEast = n + 22;
  r.ordersWest = n + 23;
  r.ordersOnline = n + 24;
  r.staffNorth = n + 25;
  r.staffSouth = n + 26;
  r.staffEast = n + 27;
  r.staffWest = n + 28;
  r.staffOnline = n + 29;
  return r;
}

function accumulate(total, r) {
  total.salesNorth = total.salesNorth + r.salesNorth;
  total.salesSouth = total.salesSouth + r.salesSouth;
  total.salesEast = total.salesEast + r.salesEast;
  total.salesWest = total.salesWest + r.salesWest;
  total.salesOnline = total.salesOnline + r.salesOnline;
  total.costsNorth = total.costsNorth + r.costsNorth;
  total.costsSouth = total.costsSouth + r.costsSouth;
  total.costsEast = total.costsEast + r.costsEast;
  total.costsWest = total.costsWest + r.costsWest;
  total.costsOnline = total.costsOnline + r.costsOnline;
  total.stockNorth = total.stockNorth + r.stockNorth;
  total.stockSouth = total.stockSouth + r.stockSouth;
  total.stockEast = total.stockEast + r.stockEast;
  total.stockWest = total.stockWest + r.stockWest;
  total.stockOnline = total.stockOnline + r.stockOnline;
  total.returnsNorth = total.returnsNorth + r.returnsNorth;
  total.returnsSouth = total.returnsSouth + r.returnsSouth;
  total.returnsEast = total.returnsEast + r.returnsEast;
  total.returnsWest = total.returnsWest + r.returnsWest;
  total.returnsOnline = total.returnsOnline + r.returnsOnline;
  total.ordersNorth = total.ordersNorth + r.ordersNorth;
  total.ordersSouth = total.ordersSouth + r.ordersSouth;
  total.ordersEast = total.ordersEast + r.ordersEast;
  total.ordersWest = total.ordersWest + r.ordersWest;
  total.ordersOnline = total.ordersOnline + r.ordersOnline;
  total.staffNorth = total.staffNorth + r.staffNorth;
  total.staffSouth = total.staffSouth + r.staffSouth;
  total.staffEast = total.staffEast + r.staffEast;
  total.staffWest = total.staffWest + r.staffWest;
  total.staffOnline = total.staffOnline + r.staffOnline;
}

function run() {
  total = report(0);
  previous = report(0);
  i = 0;
  while (i < 300000) {
    current = report(mod(i, 100));
    accumulate(total, previous);
    previous = current;
    i = i + 1;
  }
  return total.salesNorth + total.stockEast + total.staffOnline;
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
