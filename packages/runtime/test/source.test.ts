import { Source } from "perigord";

test.each(["\n", "\r\n", "\r"])("positions are the same with the line break %j", (lineBreak) => {
  const source = new Source("a.txt", ["one", "", "  three"].join(lineBreak));
  const start = source.text.indexOf("three");
  const section = source.section(start, start + 5);
  expect([String(section), section.text]).toEqual(["a.txt:3:3", "three"]);
  expect([1, 2, 3].map((line) => source.lineText(line))).toEqual(["one", "", "  three"]);
});
