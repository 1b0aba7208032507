/** All units in a table, to sort by what they cost and by what their code has left. */
import { isTranslation, type Unit } from "../model/run";
import { type Selection, selectUnit, type View } from "../model/selection";
import { button, div, fill, span } from "../widgets/dom";
import { formatCount, formatTime } from "../widgets/format";
import { RowList } from "../widgets/row-list";
import type { Links } from "./links";

interface Column {
  readonly name: string;
  readonly help: string;
  of(unit: Unit): number;
  format?(value: number): string;
}

const COLUMNS: readonly Column[] = [
  {
    name: "time",
    help: "spent compiling it, in both tiers",
    of: ({ events }) => sum(events.filter(isTranslation).map((event) => event.milliseconds)),
    format: formatTime,
  },
  { name: "baseline", help: "times that it got baseline code", of: (unit) => unit.printings },
  { name: "compiled", help: "times that it was optimized", of: (unit) => unit.versions },
  {
    name: "exits",
    help: "times that its optimized code was left",
    of: ({ events }) => sum(events.map((event) => (event.kind === "exit" ? event.count : 0))),
  },
  { name: "calls", help: "left in its last optimized code", of: (unit) => left(unit, "call") },
  {
    name: "objects",
    help: "allocations left in its last optimized code",
    of: (unit) => left(unit, "allocation"),
  },
];

export class UnitsView implements View {
  private readonly rows = new RowList("table", "Units", (index) =>
    this.drawRow(this.sorted[index]),
  );
  private readonly heads = div("row heads");
  readonly element = this.rows.element;
  private sorted: readonly Unit[] = [];
  /** Without one, the units are in the order of their names. */
  private column: Column | undefined = COLUMNS[0];
  private selection!: Selection;

  constructor(private readonly links: Links) {
    this.element.prepend(this.heads);
  }

  update(selection: Selection, previous?: Selection): void {
    this.selection = selection;
    if (previous === undefined) return this.sortBy(this.column);
    this.rows.show(this.sorted.length);
  }

  private sortBy(column: Column | undefined): void {
    const { units } = this.links.run;
    const keys = units.map((unit) => column?.of(unit) ?? 0);
    this.column = column;
    this.sorted = units.toSorted((a, b) => keys[b.id] - keys[a.id] || a.name.localeCompare(b.name));
    const drawHead = (each: Column | undefined): HTMLElement =>
      Object.assign(
        button(each?.name ?? "unit", each?.help ?? "by name", () => this.sortBy(each)),
        { className: each ? "cell" : "unit", ariaPressed: String(each === column) },
      );
    fill(this.heads, [undefined, ...COLUMNS].map(drawHead));
    this.rows.show(units.length);
  }

  private drawRow(unit: Unit): HTMLElement {
    const cells = COLUMNS.map(({ of, format = formatCount }) => {
      const value = of(unit);
      return span("cell", value > 0 && format(value));
    });
    const className = unit.id === this.selection.unit ? "row selected" : "row";
    return this.links.to(
      selectUnit(unit),
      className,
      span("unit", this.links.drawUnit(unit)),
      cells,
    );
  }
}

function left({ events }: Unit, kind: string): number {
  const last = events.findLast((event) => event.kind === "compilation");
  return last?.notes.filter(({ name }) => name === kind).length ?? 0;
}

function sum(values: readonly number[]): number {
  return values.reduce((a, b) => a + b, 0);
}
