/** Compares the modes on random interpreters, and shrinks those on which they differ. */
import type { Difference } from "perigord/testing";
import type { Verdict } from "../kit/compare";
import { print } from "./fragment";
import { randomInterpreter, withImports } from "./grammar/interpreter";
import type { Project } from "./project";
import { shrink } from "./shrink";

export interface Failure extends Difference {
  readonly seed: number;
}

/** A description without its numbers and stacks. It keeps shrinking from straying to another fault. */
function gist(description: string): string {
  return description.split("\n")[0].replace(/\[.*?\]|\(.*?\)+|-?\d[\d.e+]*|NaN/g, "");
}

export class Fuzzer {
  /** What the engine has done in each mode. It shows that the interpreters reach the compiler. */
  readonly activity: Verdict["activity"] = {};

  constructor(private readonly project: Project) {}

  check(seeds: readonly number[]): Failure[] {
    const interpreters = seeds.map(randomInterpreter);
    const failures: Failure[] = [];
    // One class that keeps a frame changes how all loops of its project are compiled.
    for (const keepsFrames of [false, true]) {
      const trials = interpreters
        .filter((each) => each.keepsFrames === keepsFrames)
        .map(({ seed, module }) => ({ seed, text: print(module).text }));
      if (trials.length === 0) continue;
      for (const [index, { difference, activity }] of this.project.judge(trials).entries()) {
        this.count(activity);
        if (difference !== undefined) failures.push({ ...difference, seed: trials[index].seed });
      }
    }
    return failures.sort((a, b) => a.seed - b.seed);
  }

  /** Gives a small module that fails in the same mode and way, and how it does. */
  shrink({ seed, rival, description }: Failure): {
    source: string;
    description: string | undefined;
  } {
    const judge = (texts: string[]): (Difference | undefined)[] => {
      const distinct = [...new Set(texts)];
      const trials = distinct.map((text) => ({ text, seed, rivals: [rival] }));
      const verdicts = trials.length === 0 ? [] : this.project.judge(trials);
      return texts.map((text) => verdicts[distinct.indexOf(text)].difference);
    };
    const text = shrink(randomInterpreter(seed).module, (texts) =>
      judge(texts).map(
        (found) => found?.rival === rival && gist(found.description) === gist(description),
      ),
    );
    return { source: withImports(text), description: judge([text])[0]?.description };
  }

  private count(activity: Verdict["activity"]): void {
    for (const [mode, counts] of Object.entries(activity)) {
      const totals = this.activity[mode];
      this.activity[mode] = counts;
      for (const name in totals)
        counts[name as keyof typeof counts] += totals[name as keyof typeof counts];
    }
  }
}
