import { Source } from "perigord";

test.each(["\n", "\r\n", "\r"])("positions are the same with the line break %j", (lineBreak) => {
  const source = new Source("a.txt", ["one", "", "  three"].join(lineBreak));
  const start = source.text.indexOf("three");
  const section = source.section(start, start + 5);
  expect([String(section), section.text]).toEqual(["a.txt:3:3", "three"]);
  expect([1, 2, 3].map((line) => source.lineText(line))).toEqual(["one", "", "  three"]);
});

test.each([
  ["a\n\xc3\xa9 = caf\xe9;", "a.txt:2:8: the byte 0xE9"],
  ["\xef\xbb\xbf\xef\xbf\xbd \xef\xbf", "a.txt:1:3: the byte 0xEF"],
  ["\xff\xfea\0", "a.txt:1:1: the byte 0xFF"],
])("the file %j is refused as text, and kept as bytes", (text, message) => {
  const bytes = Buffer.from(text, "latin1");
  expect(() => Source.fromBytes("a.txt", bytes)).toThrow(`${message} is not UTF-8`);
  expect(text.endsWith(Source.fromBytes("a.txt", bytes, { encoding: "bytes" }).text)).toBe(true);
});

test("a file may hold U+FFFD itself", () => {
  expect(Source.fromBytes("a.txt", Buffer.from("a\ufffd")).text).toBe("a\ufffd");
});

test("a position in bytes is shown in an editor's columns", () => {
  const source = new Source("a.txt", "é😀 x").encodedAs("bytes");
  const section = source.section(7, 8);
  expect([section.text, section.column, String(section)]).toEqual(["x", 8, "a.txt:1:5"]);
});
