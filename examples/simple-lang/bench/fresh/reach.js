// Breadth-first search over a graph whose vertices hold their edges by index.
function graph(size) {
  const vertices = [];
  for (let i = 0; i < size; i++) {
    const vertex = { mark: 0, distance: 0, edges: [], degree: 1 + (i % 4) };
    for (let k = 0; k < vertex.degree; k++) vertex.edges[k] = (i * (k + 2) + 17 * k + 1) % size;
    vertices[i] = vertex;
  }
  return vertices;
}

function search(vertices, start, mark) {
  const queue = [vertices[start]];
  queue[0].mark = mark;
  queue[0].distance = 0;
  let total = 0;
  for (let head = 0; head < queue.length; head++) {
    const vertex = queue[head];
    total += vertex.distance;
    for (let k = 0; k < vertex.degree; k++) {
      const other = vertices[vertex.edges[k]];
      if (other.mark !== mark) {
        other.mark = mark;
        other.distance = vertex.distance + 1;
        queue.push(other);
      }
    }
  }
  return total;
}

function run() {
  const vertices = graph(5003);
  let total = 0;
  for (let start = 0; start < 200; start++) total += search(vertices, start, start + 1);
  return total;
}

for (let iteration = 0; iteration < 30; iteration++) {
  const start = process.hrtime.bigint();
  const checksum = run();
  const elapsed = process.hrtime.bigint() - start;
  console.log(`${checksum} ${elapsed}`);
}
