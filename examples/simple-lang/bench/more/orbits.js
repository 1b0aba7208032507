// Bodies under gravity: objects with float fields.
function body(x, y, vx, vy, mass, next) {
  return { x, y, vx, vy, mass, next };
}

function attract(a, b, dt) {
  const dx = b.x - a.x;
  const dy = b.y - a.y;
  const square = dx * dx + dy * dy + 0.01;
  const pull = dt / (square * Math.sqrt(square));
  a.vx += dx * b.mass * pull;
  a.vy += dy * b.mass * pull;
  b.vx -= dx * a.mass * pull;
  b.vy -= dy * a.mass * pull;
}

function advance(bodies, dt) {
  for (let a = bodies; a !== null; a = a.next) {
    for (let b = a.next; b !== null; b = b.next) attract(a, b, dt);
    a.x += a.vx * dt;
    a.y += a.vy * dt;
  }
}

function run() {
  let bodies = body(0, 0, 0, 0, 100.5, null);
  for (let i = 1; i < 8; i++) {
    const radius = i * 1.5;
    bodies = body(radius, 0, 0, Math.sqrt(100.5 / radius), 0.01, bodies);
  }
  for (let step = 0; step < 50000; step++) advance(bodies, 0.001);
  return Math.trunc((bodies.x + bodies.y) * 1000000);
}

for (let iteration = 0; iteration < 30; iteration++) {
  const start = process.hrtime.bigint();
  const checksum = run();
  const elapsed = process.hrtime.bigint() - start;
  console.log(`${checksum} ${elapsed}`);
}
