import { shrink } from "../src/shrink";

test("a statement goes with its block and its closing lines", () => {
  const text = "f() {\n  a;\n  if {\n\n    b;\n  } else {\n  }\n  if {\n    bug;\n    c;\n  }\n}";
  expect(shrink(text, (shorter) => shorter.includes("bug"))).toBe(
    "f() {\n  if {\n    bug;\n  }\n}",
  );
});

test("a language may close its blocks with words", () => {
  const text = "if a then\n  b\nelse\n  c\nend\nbug";
  expect(shrink(text, (shorter) => shorter.includes("bug"), /^(else|end)\b/)).toBe("bug");
});

test("a statement goes once the earlier one that needed it has gone", () => {
  const fails = (text) => text.includes("bug") && (!text.includes("use") || text.includes("def"));
  expect(shrink("use\ndef\nbug", fails)).toBe("bug");
});
