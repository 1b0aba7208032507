// The pull of all bodies on each one.

function size() { return 32768; }
function rounds() { return 5; }

function kernel(n, x, y, z, mass, ax, ay, az) {
  i = 0;
  while (i < n) {
    sx = 0.0;
    sy = 0.0;
    sz = 0.0;
    j = 0;
    while (j < n) {
      dx = x[j] - x[i];
      dy = y[j] - y[i];
      dz = z[j] - z[i];
      square = dx * dx + dy * dy + dz * dz + 0.01;
      pull = mass[j] / (square * sqrt(square));
      sx = sx + dx * pull;
      sy = sy + dy * pull;
      sz = sz + dz * pull;
      j = j + 1;
    }
    ax[i] = sx;
    ay[i] = sy;
    az[i] = sz;
    i = i + 1;
  }
}

function fill(n, scale, offset) {
  array = floatArray(n);
  i = 0;
  while (i < n) {
    array[i] = (i * 37 % 1009) * scale + offset;
    i = i + 1;
  }
  return array;
}

function sample(array) {
  sum = 0.0;
  i = 0;
  while (i < getSize(array)) {
    sum = sum + array[i];
    i = i + 61;
  }
  return sum;
}

function main() {
  n = size();
  x = fill(n, 0.01, 0.0);
  y = fill(n, -0.02, 3.0);
  z = fill(n, 0.005, 1.0);
  mass = fill(n, 0.001, 1.0);
  ax = floatArray(n);
  ay = floatArray(n);
  az = floatArray(n);
  round = 0;
  while (round < rounds()) {
    start = nanoTime();
    kernel(n, x, y, z, mass, ax, ay, az);
    checksum = sample(ax) + sample(ay) + sample(az);
    println(checksum + " " + (nanoTime() - start));
    round = round + 1;
  }
}
