// stacktrace() is itself on the hot path, under recursion and through eval.
function down(n) {
  if (n == 0) { return stacktrace(); }
  return down(n - 1);
}

function main() {
  i = 0;
  while (i < 1500) {
    last = down(2);
    if (i == 1499) { println(last); }
    last = 0;
    i = i + 1;
  }
  println(eval("sl", "function main() { return stack" + "trace(); }"));
}
// expect: Frame: root down, n=0
// expect: Frame: root down, n=1
// expect: Frame: root down, n=2
// expect: Frame: root main, i=1499, last=0
// expect: Frame: root main
// expect: Frame: root main, i=1500, last=0
