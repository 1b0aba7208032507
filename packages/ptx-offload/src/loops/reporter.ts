import type { Context, Node } from "perigord/runtime/internal";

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

  stayed(reason: string): void {
    this.sayOnce(`stayed on the cpu: ${reason}`);
  }

  /** The CPU can always do the job, so a bug in offloading ends the program only under `verify`. */
  failed(error: Error): void {
    if (this.context.verify) throw error;
    this.stayed(`an internal error: ${error.stack}`);
  }

  sayOnce(message: string): void {
    if (this.isNews(message)) this.say(message);
  }

  say(message: string): void {
    this.context.listener?.({ kind: "offload", loop: this.loop, message });
  }

  private isNews(text: string): boolean {
    if (!this.isHeard) return false;
    const said = SAID.get(this.loop) ?? new Set();
    if (said.has(text)) return false;
    SAID.set(this.loop, said.add(text));
    return true;
  }
}
