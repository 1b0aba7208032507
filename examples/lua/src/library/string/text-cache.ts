import { CompilationFinal, Leaf, NeverInline, transferToInterpreterAndInvalidate } from "perigord";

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

export class Compiled<T> {
  constructor(
    readonly text: string,
    readonly form: T,
  ) {}
}

/** Makes the compiled form a constant at a site, for as long as the site sees only one text. */
export class SiteCache<T> {
  @CompilationFinal({ monotonic: true }) private first: Compiled<T> | undefined = undefined;
  @CompilationFinal({ monotonic: true }) isVarying = false;

  constructor(private readonly shared: TextCache<T>) {}

  get(text: string): T {
    if (this.isVarying) return this.shared.get(text);
    const { first } = this;
    if (first !== undefined && text === first.text) return first.form;
    transferToInterpreterAndInvalidate();
    return this.learn(text);
  }

  @NeverInline
  private learn(text: string): T {
    const form = this.shared.get(text);
    this.first ??= new Compiled(text, form);
    this.isVarying ||= text !== this.first.text;
    return form;
  }
}
