import { isVariable, tokenize } from "../src/staleness/tokens";

test.each([
  ["f({ dump: of })", ["f", "of"]],
  ["return of / a / b", ["of", "a", "b"]],
  ["for (const of of list);", ["of", "list"]],
  ["for (const [a] of /b/.exec(c));", ["a", "c"]],
])("a minifier's name `of` is told from the keyword in %s", (text, variables) => {
  const tokens = tokenize(text);
  expect(tokens.filter((_, index) => isVariable(tokens, index))).toEqual(variables);
});
