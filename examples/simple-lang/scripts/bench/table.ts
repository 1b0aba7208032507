/** Prints results: for each phase our time, then each rival's and ours over it. */
import { Table } from "perigord/bench";
import { meanRatios, PHASES, type Result, type Rival } from "./results";

export class ResultTable {
  private readonly table: Table;

  constructor(private readonly rivals: readonly Rival[]) {
    const theirs = rivals.flatMap((rival) => [rival, `ours/${rival}`]);
    this.table = new Table(PHASES.flatMap((phase) => [`${phase}, ms`, ...theirs]));
  }

  addResult(result: Result, remark?: string): void {
    this.addRow(result.name, [result], result, remark);
  }

  addMean(name: string, results: readonly Result[]): void {
    this.addRow(name, results);
  }

  private addRow(name: string, results: readonly Result[], times?: Result, remark?: string): void {
    const cells = PHASES.flatMap((phase) => [
      times ? times.ours[phase] : "",
      ...this.rivals.flatMap((rival) => [
        times ? times[rival]?.[phase] : "",
        meanRatios(results, rival)?.[phase],
      ]),
    ]);
    this.table.addRow(name, cells, remark);
  }
}
