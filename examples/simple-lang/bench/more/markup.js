// Renders tables as markup, and counts the pages that did not change.
function tag(name, content) {
  return "<" + name + ">" + content + "</" + name + ">";
}

function table(rows, scale) {
  let body = "";
  for (let row = 0; row < rows; row++) {
    let cells = "";
    for (let column = 0; column < 8; column++) cells += tag("td", row * column * scale);
    body += tag("tr", cells);
  }
  return tag("table", body);
}

function run() {
  let unchanged = 0;
  let previous = "";
  for (let page = 0; page < 900; page++) {
    const current = table(25, Math.floor(page / 3));
    if (current === previous) unchanged += page;
    previous = current;
  }
  return unchanged;
}

for (let iteration = 0; iteration < 30; iteration++) {
  const start = process.hrtime.bigint();
  const checksum = run();
  const elapsed = process.hrtime.bigint() - start;
  console.log(`${checksum} ${elapsed}`);
}
