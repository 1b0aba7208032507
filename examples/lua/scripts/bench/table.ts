/** A Markdown table of our times and each peer's over ours, printed row by row. */

const NAME_WIDTH = 16;
const CELL_WIDTH = 11;

export class Table {
  /** For each peer, its ratios so far. */
  private readonly ratios: number[][];
  private rowCount = 0;

  constructor(title: string, peers: readonly string[]) {
    this.ratios = peers.map(() => []);
    const columns = ["ours, ms", ...peers];
    console.log(`\n${title}\n`);
    printRow("", columns);
    printRow(
      "-".repeat(NAME_WIDTH),
      columns.map(() => ":".padStart(CELL_WIDTH, "-")),
    );
  }

  /** A time is `undefined` if its run failed. */
  addRow(name: string, ours: number | undefined, peers: readonly (number | undefined)[]): void {
    this.rowCount++;
    const cells = peers.map((theirs, column) => {
      if (ours === undefined || theirs === undefined) return "-";
      this.ratios[column].push(theirs / ours);
      return (theirs / ours).toFixed(2);
    });
    printRow(name, [ours?.toFixed(1) ?? "failed", ...cells]);
  }

  /** A mean that lacks some rows says how many it has. */
  finish(): void {
    const means = this.ratios.map((ratios) => {
      if (ratios.length === 0) return "-";
      const mean = Math.exp(
        ratios.reduce((sum, ratio) => sum + Math.log(ratio), 0) / ratios.length,
      );
      return mean.toFixed(2) + (ratios.length < this.rowCount ? ` (${ratios.length})` : "");
    });
    printRow("geometric mean", ["", ...means]);
  }
}

function printRow(name: string, cells: readonly string[]): void {
  const padded = [name.padEnd(NAME_WIDTH), ...cells.map((cell) => cell.padStart(CELL_WIDTH))];
  console.log(`| ${padded.join(" | ")} |`);
}
