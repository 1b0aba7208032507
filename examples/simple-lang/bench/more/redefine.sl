// A hot loop whose callee is redefined from source text between phases.
function mod(a, b) {
  return a - a / b * b;
}

function score(n) {
  total = 0;
  i = 0;
  while (i < n) {
    total = mod(total + rule(i), 1000003);
    i = i + 1;
  }
  return total;
}

function run() {
  total = 0;
  phase = 1;
  while (phase <= 3) {
    defineFunction("function rule(x) { return x * " + phase + " + " + phase * 11 + "; }");
    total = total + score(1000000);
    phase = phase + 1;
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
