// One site reads a property from more and more shapes.
function make(kind) {
  o = new();
  o["pad" + kind] = 0;
  o.weight = kind;
  return o;
}

function weigh(o) { return o.weight; }

function main() {
  total = 0;
  i = 0;
  while (i < 12000) {
    total = total + weigh(make(i / 1500));
    i = i + 1;
  }
  println(total); // expect: 42000
  weigh(new()); // expect: Undefined property: weight
}
