// Bodies under gravity: objects with float fields.
function none() {}

function body(x, y, vx, vy, mass, next) {
  b = new();
  b.x = x;
  b.y = y;
  b.vx = vx;
  b.vy = vy;
  b.mass = mass;
  b.next = next;
  return b;
}

function attract(a, b, dt) {
  dx = b.x - a.x;
  dy = b.y - a.y;
  square = dx * dx + dy * dy + 0.01;
  pull = dt / (square * sqrt(square));
  a.vx = a.vx + dx * b.mass * pull;
  a.vy = a.vy + dy * b.mass * pull;
  b.vx = b.vx - dx * a.mass * pull;
  b.vy = b.vy - dy * a.mass * pull;
}

function advance(a, dt) {
  while (a != none()) {
    b = a.next;
    while (b != none()) {
      attract(a, b, dt);
      b = b.next;
    }
    a.x = a.x + a.vx * dt;
    a.y = a.y + a.vy * dt;
    a = a.next;
  }
}

function run() {
  bodies = body(0.0, 0.0, 0.0, 0.0, 100.5, none());
  i = 1;
  while (i < 8) {
    radius = i * 1.5;
    bodies = body(radius, 0.0, 0.0, sqrt(100.5 / radius), 0.01, bodies);
    i = i + 1;
  }
  step = 0;
  while (step < 50000) {
    advance(bodies, 0.001);
    step = step + 1;
  }
  return toInt((bodies.x + bodies.y) * 1000000.0);
}

function main() {
  iteration = 0;
  while (iteration < 30) {
    start = nanoTime();
    checksum = run();
    elapsed = nanoTime() - start;
    println(checksum + " " + elapsed);
    iteration = iteration + 1;
  }
}
