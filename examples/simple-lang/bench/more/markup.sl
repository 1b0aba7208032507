// Renders tables as markup, and counts the pages that did not change.
function tag(name, content) {
  return "<" + name + ">" + content + "</" + name + ">";
}

function table(rows, scale) {
  body = "";
  row = 0;
  while (row < rows) {
    cells = "";
    column = 0;
    while (column < 8) {
      cells = cells + tag("td", row * column * scale);
      column = column + 1;
    }
    body = body + tag("tr", cells);
    row = row + 1;
  }
  return tag("table", body);
}

function run() {
  unchanged = 0;
  previous = "";
  page = 0;
  while (page < 900) {
    current = table(25, page / 3);
    if (current == previous) {
      unchanged = unchanged + page;
    }
    previous = current;
    page = page + 1;
  }
  return unchanged;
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
