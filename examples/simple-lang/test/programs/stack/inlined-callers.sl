// The callers are compiled, and inlined in a loop that was compiled while it ran.
function inner(n) {
  half = n * 0.5;
  if (n % 1500 == 1499) { println(stacktrace()); }
  return n;
}

function outer(n, missing) {
  if (n > 0) { gone = "out of scope"; }
  result = inner(n);
  return result;
}

function main() {
  total = 0;
  i = 0;
  while (i < 3000) {
    previous = total;
    total = total + outer(i);
    i = i + 1;
  }
  println(total);
}
// expect: Frame: root inner, n=1499, half=749.5
// expect: Frame: root outer, n=1499, missing=NULL, gone=out of scope
// expect: Frame: root main, total=1122751, i=1499, previous=1122751
// expect: Frame: root inner, n=2999, half=1499.5
// expect: Frame: root outer, n=2999, missing=NULL, gone=out of scope
// expect: Frame: root main, total=4495501, i=2999, previous=4495501
// expect: 4498500
