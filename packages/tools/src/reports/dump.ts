import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { EngineEvent } from "perigord/runtime/internal";
import { nameLoop } from "./trace";

const LONGEST_STEM = 80;

/** Writes what the compilers produce: `fib.js` and `fib.graph`, then `fib.2.js` and so on. */
export class Dump {
  /** By lower-case file name, since some file systems ignore case. */
  private readonly counts = new Map<string, number>();

  constructor(private readonly directory: string) {
    mkdirSync(directory, { recursive: true });
  }

  record(event: EngineEvent): void {
    if (event.kind === "compilation") {
      this.write(event.unit.name, "js", event.javaScript);
      this.write(event.unit.name, "graph", event.printGraph());
    }
    if (event.kind === "baseline") this.write(event.unit.name, "baseline.js", event.javaScript);
    if (event.kind === "kernel") this.write(nameLoop(event.loop), "ptx", event.ptx);
  }

  private write(guestName: string, extension: string, text: string): void {
    // The guest chose the name, so it keeps no dot and no separator.
    const stem = guestName.replace(/\W+/g, "-").replace(/^-|-$/g, "").slice(0, LONGEST_STEM);
    const safeStem = stem === "" ? "anonymous" : stem;
    const key = `${safeStem}.${extension}`.toLowerCase();
    const count = (this.counts.get(key) ?? 0) + 1;
    this.counts.set(key, count);
    const version = count === 1 ? "" : `.${count}`;
    writeFileSync(join(this.directory, `${safeStem}${version}.${extension}`), text);
  }
}
