// Breadth-first search over a graph whose vertices hold their edges by index.
function mod(a, b) {
  return a - a / b * b;
}

function graph(size) {
  vertices = new();
  i = 0;
  while (i < size) {
    vertex = new();
    vertex.mark = 0;
    vertex.distance = 0;
    vertex.edges = new();
    vertex.degree = 1 + mod(i, 4);
    k = 0;
    while (k < vertex.degree) {
      vertex.edges[k] = mod(i * (k + 2) + 17 * k + 1, size);
      k = k + 1;
    }
    vertices[i] = vertex;
    i = i + 1;
  }
  return vertices;
}

function search(vertices, start, mark) {
  queue = new();
  queue[0] = vertices[start];
  queue[0].mark = mark;
  queue[0].distance = 0;
  head = 0;
  tail = 1;
  total = 0;
  while (head < tail) {
    vertex = queue[head];
    total = total + vertex.distance;
    k = 0;
    while (k < vertex.degree) {
      other = vertices[vertex.edges[k]];
      if (other.mark != mark) {
        other.mark = mark;
        other.distance = vertex.distance + 1;
        queue[tail] = other;
        tail = tail + 1;
      }
      k = k + 1;
    }
    head = head + 1;
  }
  return total;
}

function run() {
  vertices = graph(5003);
  total = 0;
  start = 0;
  while (start < 200) {
    total = total + search(vertices, start, start + 1);
    start = start + 1;
  }
  return total;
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
