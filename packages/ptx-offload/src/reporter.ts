import type { Context, Node } from "perigord/runtime";

/** What has been said about each loop, over all the units that it was compiled into. */
const SAID = new WeakMap<Node, Set<string>>();

/** Tells the context's listener about one loop. Only launches are worth repeating. */
export class Reporter {
  constructor(
    private readonly context: Context,
    private readonly loop: Node,
  ) {}

  get isHeard(): boolean {
    return this.context.listener !== undefined;
  }

  kernel(ptx: string): void {
    if (this.isNews(ptx)) this.context.listener?.({ kind: "kernel", loop: this.loop, ptx });
  }

  ran(iterations: number, bytesIn: number, bytesOut: number): void {
    this.say(`ran on gpu: ${iterations} iterations, ${bytesIn} bytes in, ${bytesOut} bytes out`);
  }

  stayed(reason: string): void {
    if (this.isNews(reason)) this.say(`stayed on the cpu: ${reason}`);
  }

  private say(message: string): void {
    this.context.listener?.({ kind: "offload", loop: this.loop, message });
  }

  private isNews(text: string): boolean {
    const said = SAID.get(this.loop) ?? new Set();
    if (!this.isHeard || said.has(text)) return false;
    SAID.set(this.loop, said.add(text));
    return true;
  }
}
