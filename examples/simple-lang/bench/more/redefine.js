// A hot loop whose callee is redefined from source text between phases.
let rule;

function score(n) {
  let total = 0;
  for (let i = 0; i < n; i++) total = (total + rule(i)) % 1000003;
  return total;
}

function run() {
  let total = 0;
  for (let phase = 1; phase <= 3; phase++) {
    rule = new Function("x", `return x * ${phase} + ${phase * 11};`);
    total += score(1000000);
  }
  return total;
}

for (let iteration = 0; iteration < 30; iteration++) {
  const start = process.hrtime.bigint();
  const checksum = run();
  const elapsed = process.hrtime.bigint() - start;
  console.log(`${checksum} ${elapsed}`);
}
