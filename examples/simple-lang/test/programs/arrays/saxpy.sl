function saxpy(a, x, y) {
  i = 0;
  while (i < getSize(x)) {
    y[i] = a * x[i] + y[i];
    i = i + 1;
  }
}

function main() {
  x = floatArray(5000);
  y = floatArray(5000);
  i = 0;
  while (i < 5000) { x[i] = i; y[i] = 1; i = i + 1; }
  saxpy(0.5, x, y);
  saxpy(2, x, y);
  saxpy(1.0, y, y);
  println(y[0] + " " + y[4999]); // expect: 2.0 24997.0
}
