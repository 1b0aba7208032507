/** Counts the calls of functions and the runs of statements, and writes them as an lcov file. */
import { writeFileSync } from "node:fs";
import { CountingProbe, type RootNode, type SourceSection } from "perigord/runtime/internal";
import { firstNode, nameOf, sectionOf } from "../inspection/functions";
import type { ToolHooks } from "../launcher/tool";
import { type CountedFunction, lcovRecord } from "./lcov";

/** A place in a file. It has a probe for each time that the file was loaded. */
interface Place {
  readonly line: number;
  readonly name: string;
  readonly probes: CountingProbe[];
}

/** The places of one kind in each file. */
class Places {
  readonly files = new Map<string, Map<string, Place>>();

  /** Text that is from no file gets no probe. */
  addProbe(section: SourceSection | undefined, name: string = ""): CountingProbe | undefined {
    const path = section?.source.path;
    if (section === undefined || path === undefined) return undefined;
    const places = this.files.get(path) ?? new Map<string, Place>();
    const key = `${section.start} ${section.end} ${name}`;
    const place = places.get(key) ?? { line: section.line, name, probes: [] };
    this.files.set(path, places.set(key, place));
    place.probes.push(new CountingProbe());
    return place.probes.at(-1);
  }

  countsIn(path: string): CountedFunction[] {
    return Array.from(this.files.get(path)?.values() ?? [], ({ line, name, probes }) => ({
      line,
      name,
      count: probes.reduce((sum, probe) => sum + probe.count, 0),
    }));
  }
}

/** A function that is a whole file may begin with comments, which must not count as lines. */
function headOf(root: RootNode): SourceSection | undefined {
  const section = sectionOf(root);
  if (section === undefined || section.text !== section.source.text) return section;
  return firstNode(root, (node) => node.hasTag("statement"))?.getSourceSection() ?? section;
}

export function startCoverage(file: string): ToolHooks {
  const functions = new Places();
  const statements = new Places();
  return {
    attach({ instrumentation }) {
      instrumentation.attach("root", (node) => {
        const root = node as RootNode;
        return functions.addProbe(headOf(root), nameOf(root));
      });
      instrumentation.attach("statement", (node) => statements.addProbe(node.getSourceSection()));
    },
    finish() {
      const records = [...functions.files.keys()].map((path) =>
        lcovRecord(path, functions.countsIn(path), statements.countsIn(path)),
      );
      writeFileSync(file, records.join(""));
    },
  };
}
