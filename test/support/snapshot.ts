/**
 * Snapshots of compilations: a Markdown file holds the input, then the graph and the JavaScript of
 * each unit, then the result. `UPDATE_SNAPSHOTS=1` writes the files instead of comparing with them.
 */
import { readFileSync, writeFileSync } from "node:fs";
import type { EngineEvent } from "perigord";

export interface Snapshot {
  /** The input's language, as Markdown names it. */
  language: string;
  input: string;
  /** Of these, each unit's last compilation is kept. */
  events: readonly EngineEvent[];
  result: string;
}

export function expectSnapshot(file: string, { language, input, events, result }: Snapshot) {
  const compilations = events.filter((event) => event.kind === "compilation");
  const latest = new Map(compilations.map((event) => [event.unit, event]));
  expect(latest.size).toBeGreaterThan(0);
  const units = [...latest.values()].flatMap(({ unit, printGraph, javaScript }) => {
    const renumber = numbering();
    const code = javaScript
      .slice(javaScript.indexOf("return (function"))
      .replace(/unit\d+/, "unit");
    return [
      section(`Graph of ${unit.name}`, "text", renumber(printGraph())),
      section(`JavaScript of ${unit.name}`, "js", renumber(code)),
    ];
  });
  const sections = [section("Input", language, input), ...units, section("Result", "text", result)];
  const text = sections.join("\n");
  if (process.env.UPDATE_SNAPSHOTS === "1") writeFileSync(file, text);
  expect(text).toBe(readFileSync(file, "utf8").replaceAll("\r\n", "\n"));
}

function section(title: string, language: string, text: string) {
  return `## ${title}\n\n\`\`\`${language}\n${text.replaceAll("\r\n", "\n").trim()}\n\`\`\`\n`;
}

/** Numbers variables, blocks and fields as they appear, since work that leaves no code uses some up. */
function numbering() {
  const series = { v: new Map(), b: new Map(), $: new Map() };
  return (text: string) =>
    text.replace(/(?<![\w$])(v|b|block|loop|\$)(\d+)\b/g, (_, prefix, old) => {
      const numbers = series[prefix] ?? series.b;
      if (!numbers.has(old)) numbers.set(old, numbers.size);
      return prefix + numbers.get(old);
    });
}
