// Evaluates a tree of formula objects through their function-valued properties.
function evaluateConstant(self, x) {
  return self.value;
}

function evaluateVariable(self, x) {
  return x;
}

function evaluateSum(self, x) {
  return self.left.evaluate(self.left, x) + self.right.evaluate(self.right, x);
}

function evaluateLarger(self, x) {
  left = self.left.evaluate(self.left, x);
  right = self.right.evaluate(self.right, x);
  if (left > right) {
    return left;
  }
  return right;
}

function formula(depth, n) {
  f = new();
  isEven = n / 2 * 2 == n;
  if (depth == 0) {
    if (isEven) {
      f.evaluate = evaluateVariable;
    } else {
      f.evaluate = evaluateConstant;
      f.value = n;
    }
    return f;
  }
  if (isEven) {
    f.evaluate = evaluateSum;
  } else {
    f.evaluate = evaluateLarger;
  }
  f.left = formula(depth - 1, n + depth);
  f.right = formula(depth - 1, n + 3);
  return f;
}

function run() {
  f = formula(10, 0);
  total = 0;
  x = 0;
  while (x < 1500) {
    total = total + f.evaluate(f, x);
    x = x + 1;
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
