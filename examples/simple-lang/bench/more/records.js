// Makes and sums records of 30 fields.
function report(n) {
  return {
    salesNorth: n + 0,
    salesSouth: n + 1,
    salesEast: n + 2,
    salesWest: n + 3,
    salesOnline: n + 4,
    costsNorth: n + 5,
    costsSouth: n + 6,
    costsEast: n + 7,
    costsWest: n + 8,
    costsOnline: n + 9,
    stockNorth: n + 10,
    stockSouth: n + 11,
    stockEast: n + 12,
    stockWest: n + 13,
    stockOnline: n + 14,
    returnsNorth: n + 15,
    returnsSouth: n + 16,
    returnsEast: n + 17,
    returnsWest: n + 18,
    returnsOnline: n + 19,
    ordersNorth: n + 20,
    ordersSouth: n + 21,
    ordersEast: n + 22,
    ordersWest: n + 23,
    ordersOnline: n + 24,
    staffNorth: n + 25,
    staffSouth: n + 26,
    staffEast: n + 27,
    staffWest: n + 28,
    staffOnline: n + 29,
  };
}

function accumulate(total, r) {
  total.salesNorth += r.salesNorth;
  total.salesSouth += r.salesSouth;
  total.salesEast += r.salesEast;
  total.salesWest += r.salesWest;
  total.salesOnline += r.salesOnline;
  total.costsNorth += r.costsNorth;
  total.costsSouth += r.costsSouth;
  total.costsEast += r.costsEast;
  total.costsWest += r.costsWest;
  total.costsOnline += r.costsOnline;
  total.stockNorth += r.stockNorth;
  total.stockSouth += r.stockSouth;
  total.stockEast += r.stockEast;
  total.stockWest += r.stockWest;
  total.stockOnline += r.stockOnline;
  total.returnsNorth += r.returnsNorth;
  total.returnsSouth += r.returnsSouth;
  total.returnsEast += r.returnsEast;
  total.returnsWest += r.returnsWest;
  total.returnsOnline += r.returnsOnline;
  total.ordersNorth += r.ordersNorth;
  total.ordersSouth += r.ordersSouth;
  total.ordersEast += r.ordersEast;
  total.ordersWest += r.ordersWest;
  total.ordersOnline += r.ordersOnline;
  total.staffNorth += r.staffNorth;
  total.staffSouth += r.staffSouth;
  total.staffEast += r.staffEast;
  total.staffWest += r.staffWest;
  total.staffOnline += r.staffOnline;
}

function run() {
  const total = report(0);
  let previous = report(0);
  for (let i = 0; i < 300000; i++) {
    const current = report(i % 100);
    accumulate(total, previous);
    previous = current;
  }
  return total.salesNorth + total.stockEast + total.staffOnline;
}

for (let iteration = 0; iteration < 30; iteration++) {
  const start = process.hrtime.bigint();
  const checksum = run();
  const elapsed = process.hrtime.bigint() - start;
  console.log(`${checksum} ${elapsed}`);
}
