import type { Context, Node, SourceSection } from "perigord/runtime/internal";
import type { Refusal } from "./offloader";

const LONGEST_QUOTE = 60;

/** What has been said about each loop, over all the units that it was compiled into. */
const SAID = new WeakMap<Node, Set<string>>();

/** Tells the context's listener about one loop. Kernels and reasons are told only once. */
export class Reporter {
  constructor(
    private readonly context: Context,
    readonly loop: Node,
  ) {}

  get isHeard(): boolean {
    return this.context.listener !== undefined;
  }

  kernel(ptx: string): void {
    if (this.isNews(ptx)) this.context.listener?.({ kind: "kernel", loop: this.loop, ptx });
  }

  stayed({ message, origin }: Refusal): void {
    const section = this.isHeard ? origin?.getSourceSection() : undefined;
    const place = section ? ` (${this.quote(section)})` : "";
    this.sayOnce(`stayed on the cpu: ${message}${place}`, true);
  }

  /** The CPU can always do the job, so a bug in offloading ends the program only under `verify`. */
  failed(error: Error): void {
    if (this.context.verify) throw error;
    this.stayed({ message: `an internal error: ${error.stack}` });
  }

  sayOnce(message: string, isRefusal = false): void {
    if (this.isNews(message)) this.say(message, isRefusal);
  }

  say(message: string, isRefusal = false): void {
    this.context.listener?.({ kind: "offload", loop: this.loop, message, isRefusal });
  }

  private quote({ source, line, text }: SourceSection): string {
    const place = source === this.loop.getSourceSection()?.source ? "line " : `${source.name}:`;
    const whole = source.display(text).replace(/\s+/g, " ");
    const shown = whole.length > LONGEST_QUOTE ? `${whole.slice(0, LONGEST_QUOTE - 3)}...` : whole;
    return `${place}${line}: ${shown}`;
  }

  private isNews(text: string): boolean {
    if (!this.isHeard) return false;
    const said = SAID.get(this.loop) ?? new Set();
    if (said.has(text)) return false;
    SAID.set(this.loop, said.add(text));
    return true;
  }
}
