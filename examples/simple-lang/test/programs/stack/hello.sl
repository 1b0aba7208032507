// A callee writes a local of a compiled function, of an inlined one, and of a running loop.
function greet(i) {
  hello = i;
  if (i % 2 == 1) { helloEqualsWorld(); }
  return hello;
}

function main() {
  worlds = 0;
  hello = 0;
  i = 0;
  while (i < 4000) {
    if (greet(i) == "world") { worlds = worlds + 1; }
    hello = i;
    if (i % 1300 == 0) { helloEqualsWorld(); }
    if (hello == "world") { worlds = worlds + 10000; }
    i = i + 1;
  }
  println(worlds); // expect: 42000
}
