// Keys are text, and none is special.
// repeatable
function nothing() {}

function main() {
  o = new();
  o[1] = "one";
  println(o["1"] + o[3 - 2]); // expect: oneone
  o["01"] = "padded";
  o["-0"] = "minus";
  o[0] = "zero";
  o["-7"] = "negative";
  println(o[1] + o["01"] + o["-0"] + o["0"] + o[-7]); // expect: onepaddedminuszeronegative
  o[1.0] = "float";
  o[9007199254740993] = "big";
  o[""] = "empty";
  o[nothing()] = "null";
  println(o["1.0"] + o["9007199254740993"] + o[""] + o.NULL); // expect: floatbigemptynull
  o.__proto__ = 1;
  o.constructor = 2;
  o["proto" + "type"] = 3;
  o.shape = 4;
  o.$0 = 5;
  println(o["__proto__"] + o.constructor + o.prototype + o.shape + o.$0); // expect: 15
  o.f = nothing;
  println(o.f()); // expect: NULL
  println(o.n = o.f()); // expect: NULL
  println(o.n); // expect: NULL
  println(__proto__ + " " + toString); // expect: __proto__ toString
}
