// Functions change under running compiled code.
function step() { return 1; }

function change(i) {
  if (i == 2000) { defineFunction("function step() { return 1000000; }"); }
  return 0;
}

function replaceSelf() {
  defineFunction("function replaceSelf() { return 2; }");
  return 1;
}

function main() {
  old = step;
  total = 0;
  i = 0;
  while (i < 4000) {
    total = total + change(i) + step();
    i = i + 1;
  }
  println(total); // expect: 2000002000
  println(old() + " " + (old == step)); // expect: 1000000 true
  println(replaceSelf() + " " + replaceSelf()); // expect: 1 2

  // The arguments are evaluated before the callee's body is looked up.
  println(late(defineFunction("function late() { return 7; }"))); // expect: 7
  defineFunction("function abs(x) { return 0; }");
  println(abs(-1)); // expect: 0
}
