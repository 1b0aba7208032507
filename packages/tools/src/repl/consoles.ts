/** Where the REPL's lines come from. The guest reads from the same place, a line at a time. */
import {
  type Context,
  decodeText,
  type Encoding,
  encodeText,
  GuestException,
  type GuestIo,
  Streams,
} from "perigord/runtime/internal";
import { LinkToService } from "../io/link";
import type { Session } from "../launcher/session";
import type { Typed } from "./terminal";

/** Ctrl-C. It is no guest error, so the guest cannot catch it. */
export class Interrupt extends Error {
  constructor() {
    super("Interrupted");
  }
}

export interface Console {
  readonly io: GuestIo;
  start(context: Context): void;
  /** In the language's encoding; `undefined` at the end of the input. */
  readLine(prompt: string): string | undefined;
}

/** Shows no prompts, so that its output is only what the input has asked for. */
export class PipedConsole implements Console {
  readonly io: GuestIo;
  private readonly input: Streams;

  constructor({ io: standard, language }: Session) {
    this.input = new Streams(standard, language.encoding);
    this.io = { ...standard, read: undefined, readLine: () => this.readLine() };
  }

  start(): void {}

  readLine(): string | undefined {
    return this.input.readLine();
  }
}

/** Has the main thread edit lines, keep their history and hear Ctrl-C. */
export class TerminalConsole implements Console {
  readonly io: GuestIo;
  private readonly link = new LinkToService<string, Typed>("terminal");
  private readonly encoding: Encoding;
  /** The end of the output's last line. Editing redraws that line, so it goes into the prompt. */
  private unfinishedLine = "";
  private hasEnded = false;

  constructor(private readonly session: Session) {
    this.encoding = session.language.encoding;
    const standard = session.io;
    const noting = (write: (text: string) => void) => (text: string) => {
      write(text);
      const start = text.lastIndexOf("\n") + 1;
      this.unfinishedLine = (start === 0 ? this.unfinishedLine : "") + text.slice(start);
    };
    this.io = {
      ...standard,
      write: noting(standard.write!),
      writeError: noting(standard.writeError!),
      read: undefined,
      readLine: () => this.ask(decodeText(this.unfinishedLine, this.encoding)),
    };
  }

  start(context: Context): void {
    const { output, launch } = this.session;
    output.write(`This is ${launch.command}. Ctrl-C stops an entry, and Ctrl-D leaves.\n`);
    context.safepoints.add(() => {
      if (this.link.takeInterrupt()) throw new Interrupt();
    }, this.link.signal);
  }

  readLine(prompt: string): string | undefined {
    if (this.unfinishedLine !== "") this.io.write!("\n");
    return this.ask(prompt);
  }

  private ask(prompt: string): string | undefined {
    if (this.hasEnded) return undefined;
    this.session.output.flush();
    this.link.takeInterrupt(); // It came too late for what it was meant to stop.
    this.link.send(prompt);
    const typed = this.link.receive();
    this.unfinishedLine = "";
    if (typed.kind === "cancel") throw new Interrupt();
    this.hasEnded = typed.kind === "end";
    if (typed.kind !== "line") return undefined;
    // Node's line editor has put this character for each byte that is not UTF-8.
    if (typed.text.includes("\ufffd")) {
      throw new GuestException("The line is not in the encoding UTF-8. Set the terminal to that.");
    }
    return encodeText(typed.text, this.encoding);
  }
}
