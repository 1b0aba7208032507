// A function that changes in every iteration does not keep its caller from staying compiled.
function main() {
  total = 0;
  i = 0;
  while (i < 1500) {
    defineFunction("function value() { return " + i + "; }");
    total = total + value();
    i = i + 1;
  }
  println(total); // expect: 1124250
}
