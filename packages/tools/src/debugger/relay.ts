/**
 * The main thread's part of the debug adapter. It owns standard input and output, and passes
 * messages to and from the adapter on the guest's thread. It ends the guest itself, so that works
 * whatever the guest is doing.
 */
import type { Worker } from "node:worker_threads";
import { ExitedEvent, OutputEvent, Response, TerminatedEvent } from "@vscode/debugadapter";
import type { DebugProtocol } from "@vscode/debugprotocol";
import { LinkToGuest, type ServiceRequest } from "../io/link";
import { type LaunchArguments, ProtocolSession } from "./protocol";

export type FromGuest = DebugProtocol.Response | DebugProtocol.Event | Printed;

export interface Printed {
  readonly type: "printed";
  readonly category: "stdout" | "stderr" | "console";
  readonly text: string;
}

/** The guest is interrupted this often even without a request, for what waits on time. */
const HEARTBEAT_MS = 250;

export function serve(request: ServiceRequest, guest: Worker): void {
  const relay = new Relay(request, guest);
  relay.start(process.stdin, process.stdout);
  process.stdin.on("end", () => relay.shutdown());
}

class Relay extends ProtocolSession {
  private readonly link: LinkToGuest<DebugProtocol.Request, FromGuest>;
  private readonly unanswered = new Map<number, DebugProtocol.Request>();
  /** Output is gathered until the next turn of the event loop, so a flood makes few events. */
  private printed: Printed | undefined;
  private hasEnded = false;

  constructor(
    request: ServiceRequest,
    private readonly guest: Worker,
  ) {
    super();
    this.link = new LinkToGuest(request, (message) => this.forward(message));
    guest.on("error", (error) => {
      this.link.drain();
      this.forward({ type: "printed", category: "stderr", text: `${error.stack}\n` });
    });
    setInterval(() => this.link.interrupt(), HEARTBEAT_MS).unref();
    guest.on("exit", (status) => this.reportEnd(status));
  }

  protected override dispatchRequest(request: DebugProtocol.Request): void {
    const { command } = request;
    const response = new Response(request);
    if (command === "disconnect" || command === "terminate") {
      void this.guest.terminate().then(() => {
        this.sendResponse(response);
        if (command === "disconnect") this.shutdown();
      });
      return;
    }
    if (this.hasEnded) return this.refuse(response, "The program has ended.");
    try {
      // Only the main thread may do this.
      const { cwd } = command === "launch" ? ((request.arguments ?? {}) as LaunchArguments) : {};
      if (cwd !== undefined) process.chdir(cwd);
    } catch (error) {
      return this.refuse(response, (error as Error).message);
    }
    this.unanswered.set(request.seq, request);
    this.link.send(request);
    this.link.interrupt();
  }

  private forward(message: FromGuest): void {
    if ("text" in message && message.category === this.printed?.category) {
      this.printed = { ...message, text: this.printed.text + message.text };
      return;
    }
    this.flushPrinted();
    if ("text" in message) {
      this.printed = message;
      setImmediate(() => this.flushPrinted());
    } else if ("request_seq" in message) {
      this.unanswered.delete(message.request_seq);
      this.sendResponse({ ...message, seq: 0 });
    } else {
      this.sendEvent(message);
    }
  }

  private flushPrinted(): void {
    if (this.printed) this.sendEvent(new OutputEvent(this.printed.text, this.printed.category));
    this.printed = undefined;
  }

  private reportEnd(status: number): void {
    this.link.drain();
    this.flushPrinted();
    this.hasEnded = true;
    for (const request of this.unanswered.values()) this.dispatchRequest(request);
    this.sendEvent(new ExitedEvent(status));
    this.sendEvent(new TerminatedEvent());
  }
}
