import type { SourceSection } from "perigord/runtime/internal";
import { abridge } from "../inspection/preview";
import type { Place, Profile } from "./profile";

const SHOWN_ROWS = 15;
const LONGEST_SHOWN_TEXT = 60;

interface Row {
  readonly place: Place;
  /** In microseconds: the time at the top of the stack, and anywhere on it. */
  self: number;
  total: number;
}

/** The functions and the lines that took the most time. */
export function toTables(profile: Profile): string {
  const times = profile.stacks.map(() => 0);
  profile.samples.forEach((stack, index) => (times[stack] += profile.durations[index]));
  const guestTime = times.slice(1).reduce((sum, time) => sum + time, 0);
  const table = (title: string, rows: Row[], describe: (place: Place) => string): string[] => [
    "",
    `${"Self ms".padStart(9)}${"Self".padStart(8)}${"Total".padStart(8)}  ${title}`,
    ...rows.map(({ place, self, total }) => {
      const shares = [self, total].map((time) => `${((100 * time) / guestTime).toFixed(1)}%`);
      const figures = shares.map((share) => share.padStart(8)).join("");
      return `${milliseconds(self).padStart(9)}${figures}  ${describe(place)}`;
    }),
  ];
  const functions = busiest(profile, times, ({ owner }) => owner);
  const lines = busiest(profile, times, ({ section }) => `${section.source.path} ${at(section)}`);
  return [
    `Profile: ${milliseconds(guestTime)} ms in guest code, ${profile.samples.length} samples`,
    ...table("Function", functions, ({ owner }) => `${fit(owner.name)}  ${at(owner.section)}`),
    ...table("Line", lines, ({ section }) => `${at(section)}  ${textAt(section)}`),
    "",
  ].join("\n");
}

/** A row for each group of places. Recursion counts once toward a total. */
function busiest(profile: Profile, times: number[], groupOf: (place: Place) => unknown): Row[] {
  const { stacks, places } = profile;
  const rows = new Map<unknown, Row>();
  const rowOfStack = stacks.map(({ mark }) => {
    const place = places[mark];
    if (place === undefined) return undefined;
    const group = groupOf(place);
    if (!rows.has(group)) rows.set(group, { place, self: 0, total: 0 });
    return rows.get(group);
  });
  times.forEach((time, stack) => {
    if (stack === 0 || time === 0) return;
    rowOfStack[stack]!.self += time;
    const onStack = new Set<Row>();
    for (let index = stack; index > 0; index = stacks[index].parent)
      onStack.add(rowOfStack[index]!);
    for (const row of onStack) row.total += time;
  });
  const sorted = [...rows.values()].sort((a, b) => b.self - a.self || b.total - a.total);
  return sorted.slice(0, SHOWN_ROWS);
}

function milliseconds(microseconds: number): string {
  return (microseconds / 1000).toFixed(0);
}

function at({ source, line }: SourceSection): string {
  return `${fit(source.display(source.name))}:${line}`;
}

function textAt({ source, line }: SourceSection): string {
  return fit(source.display(source.lineText(line)).trim());
}

/** Guest text must not steer the terminal. */
function fit(text: string): string {
  return abridge(text, LONGEST_SHOWN_TEXT).replace(/\p{Cc}/gu, " ");
}
