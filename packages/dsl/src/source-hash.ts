/** A hash of the whole text, which is quick to check, and one that ignores comments. */
export function hashSource(text: string): string {
  return `${hashText(text)} ${hashText(withoutComments(text))}`;
}

/** Whether a text differs in no more than comments from the one that `hashSource` was given. */
export function matchesHash(text: string, hashes: string): boolean {
  const [ofText, ofCode] = hashes.split(" ");
  return hashText(text) === ofText || hashText(withoutComments(text)) === ofCode;
}

const LITERAL_OR_GAP =
  /(\\.|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`(?:\\[^]|[^`\\])*`)|(?:\s|\/\/.*|\/\*[^]*?\*\/)+/g;
/** In a doc comment, these do what decorators do. */
const TAGS = /@(?:NeverInline|Suspendable|Leaf|Inline|ExplodeLoop)\b/g;

function withoutComments(text: string): string {
  return `\n${text}\n`.replace(LITERAL_OR_GAP, (gap, literal?: string) => {
    return literal ?? (gap.match(TAGS)?.join() ?? "") + (gap.includes("\n") ? "\n" : " ");
  });
}

/** Two lanes of FNV-1a. A byte order mark and the kind of line break make no difference. */
export function hashText(text: string): string {
  const clean = text.replace(/^\uFEFF|\r(?=\n)/g, "");
  let low = 0x811c9dc5 | 0;
  let high = clean.length;
  for (let i = 0; i < clean.length; i++) {
    const unit = clean.charCodeAt(i);
    low = Math.imul(low ^ unit, 0x01000193);
    high = Math.imul(high ^ unit, 0x5bd1e995);
  }
  return `${(high >>> 0).toString(36)}-${(low >>> 0).toString(36)}`;
}
