import { geometricMean } from "./statistics";
import { Table } from "./table";

/** Our time, and for each peer its time and that over ours. It ends with the geometric means. */
export class ComparisonTable {
  private readonly table: Table;
  /** For each peer, its ratios so far. */
  private readonly ratios: number[][];
  private rowCount = 0;

  constructor(title: string, peers: readonly string[]) {
    console.log(`\n${title} A ratio is the time before it over ours.\n`);
    this.table = new Table(["ours, ms", ...peers.flatMap((peer) => [`${peer}, ms`, "ratio"])]);
    this.ratios = peers.map(() => []);
  }

  /** Our time comes first. A time is `undefined` if its run failed. */
  addRow(name: string, [ours, ...peers]: readonly (number | undefined)[], remark?: string): void {
    this.rowCount++;
    const cells = peers.flatMap((theirs, column) => {
      if (ours === undefined || theirs === undefined) return [theirs, undefined];
      this.ratios[column].push(theirs / ours);
      return [theirs, theirs / ours];
    });
    this.table.addRow(name, [ours ?? "failed", ...cells], remark);
  }

  /** A mean that lacks some rows says how many it has. */
  finish(): void {
    const means = this.ratios.flatMap((ratios) => [
      ratios.length < this.rowCount ? `${ratios.length} of ${this.rowCount}` : "",
      ratios.length > 0 ? geometricMean(ratios) : undefined,
    ]);
    this.table.addRow("geometric mean", ["", ...means]);
  }
}
