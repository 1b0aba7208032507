import { CompilationFinal, Leaf, transferToInterpreterAndInvalidate } from "perigord";

const MAX_ENTRIES = 512;
const MAX_TEXT_LENGTH = 1000;

/** What patterns or formats compile to, by their text. When it is full, it starts again. */
export class TextCache<T> {
  private readonly entries = new Map<string, T>();

  constructor(private readonly compile: (text: string) => T) {}

  @Leaf
  get(text: string): T {
    let entry = this.entries.get(text);
    if (entry !== undefined) return entry;
    entry = this.compile(text);
    if (this.entries.size === MAX_ENTRIES) this.entries.clear();
    if (text.length <= MAX_TEXT_LENGTH) this.entries.set(text, entry);
    return entry;
  }
}

/** Makes the compiled form a constant at a site, for as long as the site sees only one text. */
export class SiteCache<T> {
  @CompilationFinal private text: string | undefined = undefined;
  @CompilationFinal private entry: T | undefined = undefined;
  @CompilationFinal isVarying = false;

  constructor(private readonly shared: TextCache<T>) {}

  get(text: string): T {
    if (this.isVarying) return this.shared.get(text);
    if (text === this.text) return this.entry as T;
    transferToInterpreterAndInvalidate();
    this.entry = this.shared.get(text);
    this.isVarying = this.text !== undefined;
    this.text = text;
    return this.entry;
  }
}
