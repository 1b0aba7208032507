/**
 * `npm run bench:chart -- FIGURES.json CHART.svg` draws what `npm run bench -- --json` wrote.
 *
 * A program's bars start at its twin's peak time, on a logarithmic axis: left is faster.
 */
import { readFileSync, writeFileSync } from "node:fs";
import { refuse } from "perigord/bench";
import { meanRatios, type Report, type Result } from "./results";

const WIDTH = 760;
const PLOT = { left: 170, right: WIDTH - 50, top: 84 };
const ROW_HEIGHT = 26;
const BAR_HEIGHT = 10;
const SERIES = [
  { label: "Perigord", colour: "#b4451f" },
  { label: "Truffle with Graal", colour: "#8b98a5" },
];

interface Row {
  readonly label: string;
  /** Peak time over the twin's, for each of the series that ran the program. */
  readonly ratios: number[];
}

function meanRow(label: string, results: readonly Result[]): Row {
  const ours = meanRatios(results, "twin")!.peak;
  const overPeer = meanRatios(results, "peer")?.peak;
  return { label, ratios: overPeer === undefined ? [ours] : [ours, ours / overPeer] };
}

function rowsOf({ results }: Report): Row[] {
  const shared = results.filter(({ peer }) => peer !== undefined);
  const compared = shared.length > 0 ? shared : results;
  return [
    ...results.map((result) => meanRow(result.name, [result])),
    meanRow(`geometric mean of ${compared.length}`, compared),
  ];
}

function label(x: number, y: number, content: string, attributes: string = ""): string {
  const escaped = content.replace(/[&<]/g, (character) => `&#${character.charCodeAt(0)};`);
  return `<text x="${x.toFixed(1)}" y="${y}" ${attributes}>${escaped}</text>`;
}

function box(x: number, y: number, width: number, height: number, colour: string): string {
  const size = `width="${width.toFixed(1)}" height="${height}"`;
  return `<rect x="${x.toFixed(1)}" y="${y}" ${size} fill="${colour}"/>`;
}

function draw(report: Report): string {
  const rows = rowsOf(report);
  const powers = rows.flatMap(({ ratios }) => ratios.map(Math.log2));
  const lowest = Math.floor(Math.min(-1, ...powers) - 0.25);
  const highest = Math.ceil(Math.max(1, ...powers));
  const xOf = (ratio: number): number =>
    PLOT.left + ((Math.log2(ratio) - lowest) / (highest - lowest)) * (PLOT.right - PLOT.left);
  const height = PLOT.top + rows.length * ROW_HEIGHT + 12;

  const parts = [
    box(0, 0, WIDTH, height, "#fff"),
    label(16, 24, "Peak time over plain JavaScript (left is faster)", 'font-size="15"'),
    label(16, 44, `Node ${report.node}, ${report.processor}`, 'fill="#666"'),
  ];
  SERIES.slice(0, rows.at(-1)!.ratios.length).forEach((series, index) => {
    const y = 15 + index * 18;
    parts.push(box(WIDTH - 160, y, 10, 10, series.colour), label(WIDTH - 144, y + 9, series.label));
  });
  for (let power = lowest; power <= highest; power++) {
    const x = xOf(2 ** power);
    const tick = power < 0 ? `1/${2 ** -power}` : `${2 ** power}`;
    parts.push(
      box(x - 0.5, PLOT.top - 6, 1, rows.length * ROW_HEIGHT + 6, power === 0 ? "#333" : "#e4e4e4"),
      label(x, PLOT.top - 12, tick, 'text-anchor="middle" fill="#666"'),
    );
  }
  rows.forEach((row, index) => {
    const top = PLOT.top + index * ROW_HEIGHT;
    const weight = index === rows.length - 1 ? "bold" : "normal";
    parts.push(label(16, top + 14, row.label, `font-weight="${weight}"`));
    row.ratios.forEach((ratio, series) => {
      const y = top + series * (BAR_HEIGHT + 1);
      const [from, to] = [xOf(1), xOf(ratio)];
      const anchor = `font-size="10" text-anchor="${ratio < 1 ? "end" : "start"}"`;
      parts.push(
        box(Math.min(from, to), y, Math.abs(to - from), BAR_HEIGHT, SERIES[series].colour),
        label(to + (ratio < 1 ? -4 : 4), y + 9, ratio.toFixed(2), anchor),
      );
    });
  });
  const size = `width="${WIDTH}" height="${height}" viewBox="0 0 ${WIDTH} ${height}"`;
  const font = 'font-family="sans-serif" font-size="12" fill="#222"';
  return `<svg xmlns="http://www.w3.org/2000/svg" ${size} ${font}>\n${parts.join("\n")}\n</svg>\n`;
}

const [figures, chart] = process.argv.slice(2);
if (chart === undefined) refuse("Usage: npm run bench:chart -- FIGURES.json CHART.svg");
writeFileSync(chart, draw(JSON.parse(readFileSync(figures, "utf8"))));
