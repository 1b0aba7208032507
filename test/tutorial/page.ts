/** Reads the tutorial as a list of things that its reader does. */

export type Step =
  | { readonly kind: "write"; readonly file: string; readonly text: string }
  | {
      readonly kind: "edit";
      readonly file: string;
      readonly before: string;
      readonly after: string;
    }
  | { readonly kind: "run"; readonly command: string; readonly output: readonly string[] };

export interface Section {
  readonly title: string;
  readonly steps: readonly Step[];
}

const BLOCK = /^(?:\*\*`(?<file>.+)`\*\*\n\n)?```(?<language>\w*)\n(?<text>[^]*?)^```$/gm;

export function readSections(page: string): Section[] {
  return page
    .replaceAll("\r\n", "\n")
    .split(/^## /m)
    .map((text) => ({
      title: text.split("\n", 1)[0],
      steps: [...text.matchAll(BLOCK)].flatMap(({ groups }) => stepsOf(groups!)),
    }))
    .filter(({ steps }) => steps.length > 0);
}

function stepsOf({ file, language, text }: Record<string, string>): Step[] {
  // `npm run test:install` covers the commands that install. JavaScript is the compiler's, retold.
  if (language === "sh" || language === "js") return [];
  if (language === "console") return text.split(/^\$ /m).slice(1).map(readCommand);
  if (file === undefined) throw new Error(`No file is named above this block:\n${text}`);
  if (language !== "diff") return [{ kind: "write", file, text }];
  return text.split(/^@@\n/m).map((hunk) => {
    const without = (sign: string) =>
      hunk.replace(new RegExp(`^[${sign}].*\n`, "gm"), "").replace(/^./gm, "");
    return { kind: "edit", file, before: without("+"), after: without("-") };
  });
}

function readCommand(text: string): Step {
  const [command, ...output] = text.trimEnd().split("\n");
  return { kind: "run", command, output };
}

/** Matches text that has these lines in this order, however indented. `…` matches anything. */
export function patternFor(lines: readonly string[]): RegExp {
  const escape = (text: string) => text.replace(/[^\w ]/g, "\\$&");
  const patterns = lines
    .filter((line) => line !== "…")
    .map((line) => `^ *${line.trim().split("…").map(escape).join(".*")}$`);
  return new RegExp(patterns.join("[^]*?"), "m");
}
