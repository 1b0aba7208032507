/** A number is shown to three digits, or whole if it has more. A missing one is a dash. */
export type Cell = string | number | undefined;

const NARROWEST_CELL = 8;

/** A Markdown table that is printed row by row, since a row may take minutes. */
export class Table {
  private readonly widths: number[];

  constructor(
    columns: readonly string[],
    private readonly nameWidth: number = 16,
  ) {
    this.widths = columns.map(({ length }) => Math.max(length, NARROWEST_CELL));
    this.addRow("", columns);
    this.addRow(
      "-".repeat(nameWidth),
      this.widths.map((width) => ":".padStart(width, "-")),
    );
  }

  addRow(name: string, cells: readonly Cell[], remark?: string): void {
    const texts = cells.map((cell, column) => show(cell).padStart(this.widths[column]));
    const row = `| ${[name.padEnd(this.nameWidth), ...texts].join(" | ")} |`;
    console.log(remark ? `${row} ${remark}` : row);
  }
}

function show(cell: Cell): string {
  if (typeof cell !== "number") return cell ?? "-";
  return cell >= 99.95 ? cell.toFixed(0) : cell.toPrecision(3);
}
