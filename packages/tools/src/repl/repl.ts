/** Reads, evaluates and prints, until the input ends. */
import {
  type Context,
  encodeText,
  GuestException,
  type Inspector,
  LimitError,
  ProgramExit,
  type Snippet,
  Source,
} from "perigord/runtime/internal";
import { preview } from "../inspection/preview";
import { isTerminal, STDIN, STDOUT } from "../io/descriptors";
import type { Session } from "../launcher/session";
import { type Console, Interrupt, PipedConsole, TerminalConsole } from "./consoles";

const PROMPT = "> ";
const CONTINUATION_PROMPT = "... ";
const SHOWN_LEVELS = 2;

/** Returns the status for the process. */
export function runRepl(session: Session): number {
  const isInteractive = isTerminal(STDIN) && isTerminal(STDOUT);
  const console = new (isInteractive ? TerminalConsole : PipedConsole)(session);
  const context = session.createContext(undefined, [], { io: console.io });
  console.start(context);
  const repl = new Repl(session, context, console);
  return session.runScriptFlags(context) ?? repl.run();
}

class Repl {
  private readonly inspector: Inspector;
  private readonly variables = new Map<string, unknown>();
  private hasEnded = false;

  constructor(
    private readonly session: Session,
    private readonly context: Context,
    private readonly console: Console,
  ) {
    this.inspector = context.language.createInspector();
  }

  run(): number {
    const { context } = this;
    while (!this.hasEnded) {
      try {
        const snippet = this.read();
        if (snippet !== undefined) this.print(context.run(() => snippet.run(this.variables)));
      } catch (error) {
        if (error instanceof ProgramExit) return error.status & 0xff;
        context.io.writeError(`${this.describe(error)}\n`);
      }
    }
    return 0;
  }

  /** Takes lines until they parse, or until no further line could mend them. */
  private read(): Snippet | undefined {
    const { context, inspector } = this;
    let text = this.readLine(PROMPT);
    if (text === undefined || text.trim() === "") return undefined;
    for (;;) {
      const source = new Source("stdin", text, { encoding: context.encoding });
      try {
        return context.run(() => inspector.parse(source, [...this.variables.keys()], true));
      } catch (error) {
        if (!(error instanceof GuestException && inspector.isIncomplete(error))) throw error;
        const line = this.readLine(CONTINUATION_PROMPT);
        if (line === undefined) throw error;
        text += `\n${line}`;
      }
    }
  }

  private readLine(prompt: string): string | undefined {
    const line = this.console.readLine(prompt);
    this.hasEnded = line === undefined;
    const byteOrderMark = encodeText("\ufeff", this.context.encoding);
    return line?.startsWith(byteOrderMark) ? line.slice(byteOrderMark.length) : line;
  }

  private print(values: readonly unknown[]): void {
    const shown = values.map((value) => preview(this.inspector, value, SHOWN_LEVELS));
    if (shown.length > 0) this.context.io.write(`${shown.join("\t")}\n`);
  }

  private describe(error: unknown): string {
    if (error instanceof Interrupt) return error.message;
    if (!(error instanceof GuestException || error instanceof LimitError)) throw error;
    return this.session.describeError(this.context, error);
  }
}
