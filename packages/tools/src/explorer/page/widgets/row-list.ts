import { div, fill } from "./dom";

/** The same as `--row` in the style sheet. */
const ROW_HEIGHT = 20;
const CHUNK_ROWS = 50;
/** Chunks drawn beyond those in sight. */
const MARGIN = 1;

/** A scrolling list of any length. Its rows are made, a chunk at a time, as they come into sight. */
export class RowList {
  readonly element: HTMLElement;
  private readonly content = div("rows");
  private readonly drawn = new Set<Element>();
  private count = 0;

  constructor(
    className: string,
    private readonly drawRow: (index: number) => HTMLElement,
  ) {
    this.element = div(`row-list ${className}`, this.content);
    this.element.addEventListener("scroll", () => this.draw());
    new ResizeObserver(() => this.draw()).observe(this.element);
  }

  /** Draws the rows anew. */
  show(count: number): void {
    for (const chunk of this.drawn) chunk.replaceChildren();
    this.drawn.clear();
    if (count !== this.count) {
      const chunks = Array.from({ length: Math.ceil(count / CHUNK_ROWS) }, (_, index) => {
        const chunk = div("");
        chunk.style.height = `${Math.min(CHUNK_ROWS, count - index * CHUNK_ROWS) * ROW_HEIGHT}px`;
        return chunk;
      });
      fill(this.content, chunks);
      this.count = count;
    }
    this.draw();
  }

  /** Scrolls, unless the row is in sight already. */
  reveal(index: number): void {
    const { scrollTop, clientHeight } = this.element;
    const top = index * ROW_HEIGHT;
    const room = clientHeight - this.content.offsetTop;
    if (index < 0 || (top >= scrollTop && top + ROW_HEIGHT <= scrollTop + room)) return;
    this.element.scrollTop = top - Math.floor(room / 3 / ROW_HEIGHT) * ROW_HEIGHT;
    this.draw();
  }

  private draw(): void {
    const { scrollTop, clientHeight } = this.element;
    const chunkAt = (y: number): number => Math.floor(y / ROW_HEIGHT / CHUNK_ROWS);
    const last = chunkAt(scrollTop + clientHeight) + MARGIN;
    for (let index = chunkAt(scrollTop) - MARGIN; index <= last; index++) {
      const chunk = this.content.children.item(index);
      if (chunk === null || this.drawn.has(chunk)) continue;
      this.drawn.add(chunk);
      const end = Math.min((index + 1) * CHUNK_ROWS, this.count);
      for (let row = index * CHUNK_ROWS; row < end; row++) chunk.append(this.drawRow(row));
    }
  }
}
