import { div, fill } from "./dom";
import { keepingFocus } from "./focus";

/** The same as `--row` in the style sheet. */
const ROW_HEIGHT = 20;
const CHUNK_ROWS = 50;
/** Chunks drawn beyond those in sight. */
const MARGIN = 1;

const CONTROLS = "a, button:enabled";

/**
 * A scrolling list of any length. Its rows are made, a chunk at a time, as they come into sight.
 * It is one stop for Tab. The arrow keys move between its rows, and between the links of a row.
 */
export class RowList {
  readonly element: HTMLElement;
  private readonly content = div("rows");
  private readonly drawn = new Set<Element>();
  private count = 0;

  constructor(
    className: string,
    label: string,
    private readonly drawRow: (index: number) => HTMLElement,
  ) {
    this.element = div(`row-list ${className}`, this.content);
    Object.assign(this.element, { tabIndex: 0, role: "group", ariaLabel: label });
    this.element.addEventListener("keydown", (event) => this.press(event));
    this.element.addEventListener("scroll", () => this.draw());
    new ResizeObserver(() => this.draw()).observe(this.element);
  }

  /** Draws the rows anew. */
  show(count: number): void {
    const { scrollLeft } = this.element;
    keepingFocus(this.element, () => this.redraw(count));
    this.element.scrollLeft = scrollLeft;
  }

  private redraw(count: number): void {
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

  private press(event: KeyboardEvent): void {
    if (event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    const focused = event.target as HTMLElement;
    const row = focused.closest<HTMLElement>(".rows > * > *");
    const top = Math.ceil(this.element.scrollTop / ROW_HEIGHT);
    const index = row === null ? undefined : this.indexOf(row);
    const page = Math.floor(this.element.clientHeight / ROW_HEIGHT);
    const steps: Record<string, number> = {
      ArrowDown: 1,
      ArrowUp: -1,
      PageDown: page,
      PageUp: -page,
      Home: -Infinity,
      End: Infinity,
    };
    if (event.key in steps && this.count > 0) {
      event.preventDefault();
      const entersHere = index === undefined && event.key.startsWith("Arrow");
      return this.focusRow(entersHere ? top : (index ?? top) + steps[event.key]);
    }
    const side = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
    if (side === undefined || row === null) return;
    const controls = [...row.querySelectorAll<HTMLElement>(CONTROLS)];
    const next = controls[controls.indexOf(focused) + side];
    if (next === undefined) return;
    event.preventDefault();
    next.focus();
  }

  private indexOf(row: Element): number {
    const chunk = row.parentElement!;
    return (
      [...this.content.children].indexOf(chunk) * CHUNK_ROWS + [...chunk.children].indexOf(row)
    );
  }

  private focusRow(wanted: number): void {
    const index = Math.max(0, Math.min(wanted, this.count - 1));
    this.reveal(index);
    const row = this.content.children[Math.floor(index / CHUNK_ROWS)].children[index % CHUNK_ROWS];
    (row.querySelector<HTMLElement>("a") ?? (row as HTMLElement)).focus({ preventScroll: true });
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
      for (const each of chunk.querySelectorAll<HTMLElement>(`:scope > *, ${CONTROLS}`))
        each.tabIndex = -1;
    }
  }
}
