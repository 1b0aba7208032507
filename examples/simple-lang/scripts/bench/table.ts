/** Prints results: for each phase our time, then each rival's and ours over it. */
import { meanRatios, type Phase, PHASES, type Result, type Rival } from "./results";

const NAME_WIDTH = 16;
const CELL_WIDTH = 10;
const TITLES = { peak: "peak, ms", first: "first iteration, ms", process: "whole process, ms" };

export class Table {
  constructor(private readonly rivals: readonly Rival[]) {}

  printHeading(): void {
    const columns = ["ours", ...this.rivals.flatMap((rival) => [rival, `ours/${rival}`])];
    printLine("", (phase) => [TITLES[phase].padStart(columns.length * CELL_WIDTH)]);
    printLine("", () => columns);
  }

  printResult(result: Result, remark?: string): void {
    const ours = (phase: Phase): string => result.ours[phase].toFixed(1);
    const theirs = (rival: Rival, phase: Phase): string => result[rival]?.[phase].toFixed(1) ?? "-";
    printLine(
      result.name,
      (phase) => [
        ours(phase),
        ...this.rivals.flatMap((rival) => [theirs(rival, phase), ratio([result], rival, phase)]),
      ],
      remark,
    );
  }

  printMean(name: string, results: readonly Result[]): void {
    printLine(name, (phase) => [
      "",
      ...this.rivals.flatMap((rival) => ["", ratio(results, rival, phase)]),
    ]);
  }
}

function ratio(results: readonly Result[], rival: Rival, phase: Phase): string {
  return meanRatios(results, rival)?.[phase].toFixed(2) ?? "-";
}

function printLine(name: string, cellsOf: (phase: Phase) => string[], remark?: string): void {
  const groups = PHASES.map((phase) => cellsOf(phase).map((cell) => cell.padStart(CELL_WIDTH)));
  const line = [name.padEnd(NAME_WIDTH), ...groups.map((cells) => cells.join(""))].join(" |");
  console.log(remark === undefined ? line : `${line}  ${remark}`);
}
