import { createContext, MODES } from "perigord";
import { SimpleLanguage } from "../src";

test.each(MODES)("source that the host evaluates late sees its callers' locals (%s)", (mode) => {
  const sl = createContext(SimpleLanguage, { mode });
  sl.set("host", (i) => (i === 2500 ? sl.eval("function main() { return stacktrace(); }") : 0));
  sl.eval(`
    function f(i) { x = i + 1; return host(i); }
    function g() { n = 0; while (n < 2500) { f(n); n = n + 1; } return f(n); }`);
  expect((sl.get("g") as () => string)().split("\n")).toEqual([
    "Frame: root main",
    "Frame: root f, i=2500, x=2501",
    "Frame: root g, n=2500",
  ]);
});
