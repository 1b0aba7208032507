/**
 * Minifiers reuse a name in an inner scope, and not in the same way for a function and its copy. So
 * variables are told apart by their declarations. This knows only as much grammar as that takes: a
 * mistake makes two texts differ, which costs a function its IR.
 */
import { isVariable } from "./tokens";

interface Scope {
  readonly name: string;
  readonly declaration: number;
  readonly end: number;
}

/** For each token, the index of its declaration. That is -1 for a parameter or an outer name. */
export function declarationsIn(tokens: readonly string[]): number[] {
  const closers = closersIn(tokens);
  /** The first token from `start` on, and not in brackets, that is one of `stops` or a closer. */
  const find = (start: number, stops: string): number => {
    let index = start;
    while (index < tokens.length && !`${stops})]}`.includes(tokens[index])) {
      index = (closers.get(index) ?? index) + 1;
    }
    return index;
  };
  const statementEnd = (start: number): number => {
    if (tokens[start] === "{") return closers.get(start)!;
    if (!["for", "while", "if", "switch"].includes(tokens[start])) return find(start, ";");
    const end = statementEnd(closers.get(start + 1)! + 1);
    return tokens[end + 1] === "else" ? statementEnd(end + 2) : end;
  };

  const scopes: Scope[] = [];
  /** Declares a name, or those of a pattern or a list of parameters. */
  const declare = (start: number, end: number): void => {
    for (let index = start; index <= (closers.get(start) ?? start); index++) {
      if (isVariable(tokens, index)) scopes.push({ name: tokens[index], declaration: index, end });
      else if (tokens[index] === "=") index = find(index, ",") - 1;
    }
  };
  return tokens.map((token, index) => {
    const after = (closers.get(index) ?? index) + 1;
    if (token === "let" || token === "const" || token === "var") {
      const isInFor = tokens[index - 2] === "for";
      const end = isInFor ? statementEnd(index - 2) : find(index, "");
      for (let at = index; at === index || tokens[at] === ","; at = find(at + 1, ",;")) {
        declare(at + 1, token === "var" ? tokens.length : end);
      }
    } else if (tokens[after] === "=>") {
      declare(index, find(after, ",;"));
    } else if (token === "(" && ["catch", "function"].includes(tokens[index - 1])) {
      declare(index, closers.get(after)!);
    }
    const isVisible = (scope: Scope): boolean => scope.name === token && index <= scope.end;
    return isVariable(tokens, index) ? (scopes.findLast(isVisible)?.declaration ?? -1) : -1;
  });
}

/** By the index of each opening bracket, that of its partner. */
function closersIn(tokens: readonly string[]): Map<number, number> {
  const closers = new Map<number, number>();
  const open: number[] = [];
  for (const [index, token] of tokens.entries()) {
    if ("([{".includes(token)) open.push(index);
    else if (")]}".includes(token)) closers.set(open.pop()!, index);
  }
  return closers;
}
