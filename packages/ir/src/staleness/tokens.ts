/** Splits the text of a JavaScript function into tokens, without its comments and spaces. */

const SPACE = /(?:\s|\/\/.*|\/\*[^]*?\*\/)*/y;
const TOKEN =
  /[\w$\\\x80-\uffff]+|"(?:\\[^]|[^"\\])*"|'(?:\\[^]|[^'\\])*'|\.\.\.|\?\.(?!\d)|=>|\+\+|--|(?:[=!]=|\*\*|<<|>>>?|&&|\|\||\?\?|[^])=?/y;
const NUMBER = /0[box]\w+|(?:\d[\d_]*\.?\d*|\.\d+)(?:e[-+]?\d+)?n?/iy;
const PUNCTUATOR = /[()[\]{};,:]/y;
const REGULAR_EXPRESSION = /\/(?:\\.|\[(?:\\.|[^\]\\])*\]|[^/\\])+\/\w*/y;
/** From a backtick or the end of a substitution, up to the next substitution or the end. */
const TEMPLATE_PIECE = /[`}](?:\\[^]|\$(?!\{)|[^`\\$])*(?:`|\$\{)/y;
const ENDS_OPERAND = /^(?!(?:return|typeof|case|throw|in|else)$)[^]*(?:[\w$)\]"'`]|\+\+|--)$/;

export function tokenize(text: string): string[] {
  const tokens: string[] = [];
  /** For each open brace, whether it opened a substitution. */
  const braces: boolean[] = [];
  let position = 0;
  const take = (pattern: RegExp): string | undefined => {
    pattern.lastIndex = position;
    if (!pattern.test(text)) return undefined;
    return text.slice(position, (position = pattern.lastIndex));
  };
  for (take(SPACE); position < text.length; take(SPACE)) {
    const first = text[position];
    const isTemplate = first === "`" || (first === "}" && braces.pop());
    const isPattern = first === "/" && !endsOperand(tokens, tokens.length - 1);
    const special = isTemplate ? TEMPLATE_PIECE : isPattern ? REGULAR_EXPRESSION : PUNCTUATOR;
    const token = take(special) ?? take(NUMBER) ?? take(TOKEN)!;
    if (token === "{" || (isTemplate && token.endsWith("${"))) braces.push(token !== "{");
    tokens.push(token);
  }
  return tokens;
}

const KEYWORDS = new Set(
  `break case catch class const continue default delete do else false finally for function if in
  instanceof let new null return super switch this throw true try typeof var void while
  NaN Map Set`.split(/\s+/),
);

/** Whether the token at `index` names a variable, and not a property or a key. */
export function isVariable(tokens: readonly string[], index: number): boolean {
  const token = tokens[index] ?? "";
  if (!/^[a-z_$\\\x80-\uffff]/i.test(token) || KEYWORDS.has(token)) return false;
  return !isProperty(tokens, index) && !isKey(tokens, index) && !isOfInLoop(tokens, index);
}

/** `of` is a keyword only after a loop's variable or pattern. A minifier also uses it as a name. */
function isOfInLoop(tokens: readonly string[], index: number): boolean {
  if (tokens[index] !== "of") return false;
  return ["]", "}"].includes(tokens[index - 1]) || isVariable(tokens, index - 1);
}

function endsOperand(tokens: readonly string[], index: number): boolean {
  return ENDS_OPERAND.test(tokens[index] ?? "") && !isOfInLoop(tokens, index);
}

export function isProperty(tokens: readonly string[], index: number): boolean {
  return tokens[index - 1] === "." || tokens[index - 1] === "?.";
}

export function isKey(tokens: readonly string[], index: number): boolean {
  return tokens[index + 1] === ":" && (tokens[index - 1] === "{" || tokens[index - 1] === ",");
}

/** A function from its parameters on. Of a class, its constructor and its initialized fields. */
export function tokensOf(fn: unknown): string[] {
  const tokens = withoutLayout(tokenize(Function.prototype.toString.call(fn)));
  if (tokens[0] === "class") return initializersOf(tokens);
  return tokens[1] === "=>" ? tokens : tokens.slice(tokens.indexOf("("));
}

/** Drops trailing commas, and the parentheses that a printer puts around a value after a comment. */
function withoutLayout(tokens: readonly string[]): string[] {
  const dropped = new Set<number>();
  const open: number[] = [];
  for (const [index, token] of tokens.entries()) {
    const next = tokens[index + 1] ?? ";";
    if (token === "," && ")]}".includes(next)) dropped.add(index);
    if (token === "(") open.push(index);
    if (token !== ")") continue;
    const start = open.pop()!;
    const isWhole = ["return", "throw", "=>"].includes(tokens[start - 1]) && ";,)]}".includes(next);
    if (isWhole) dropped.add(start).add(index);
  }
  return tokens.filter((_, index) => !dropped.has(index));
}

function initializersOf(tokens: readonly string[]): string[] {
  const kept: string[] = [];
  let depth = 0;
  /** The token that ends the member that is being kept. */
  let end: string | undefined;
  for (const [index, token] of tokens.entries()) {
    if (")]}".includes(token)) depth--;
    if (depth === 1 && end === undefined && tokens[index - 1] !== "static") {
      if (token === "constructor") end = "}";
      else if (tokens[index + 1] === "=") end = ";";
    }
    if (depth === 1 && token === end) end = undefined;
    if (depth > 0 && end !== undefined) kept.push(token);
    if ("([{".includes(token)) depth++;
  }
  return kept;
}
