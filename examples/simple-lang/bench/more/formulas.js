// Evaluates a tree of formula objects through their function-valued properties.
function evaluateConstant(self) {
  return self.value;
}

function evaluateVariable(self, x) {
  return x;
}

function evaluateSum(self, x) {
  return self.left.evaluate(self.left, x) + self.right.evaluate(self.right, x);
}

function evaluateLarger(self, x) {
  const left = self.left.evaluate(self.left, x);
  const right = self.right.evaluate(self.right, x);
  return left > right ? left : right;
}

function formula(depth, n) {
  const isEven = n % 2 === 0;
  if (depth === 0) {
    return isEven ? { evaluate: evaluateVariable } : { evaluate: evaluateConstant, value: n };
  }
  return {
    evaluate: isEven ? evaluateSum : evaluateLarger,
    left: formula(depth - 1, n + depth),
    right: formula(depth - 1, n + 3),
  };
}

function run() {
  const f = formula(10, 0);
  let total = 0;
  for (let x = 0; x < 1500; x++) total += f.evaluate(f, x);
  return total;
}

for (let iteration = 0; iteration < 30; iteration++) {
  const start = process.hrtime.bigint();
  const checksum = run();
  const elapsed = process.hrtime.bigint() - start;
  console.log(`${checksum} ${elapsed}`);
}
