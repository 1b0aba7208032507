function main() {
  println(eval("sl", "function helper() { return 4; }")); // expect: NULL
  println(eval("sl", "function main() { return helper() + 1; }")); // expect: 5
  println(main()); // expect: 5
}
