import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { parentPort } from "node:worker_threads";
import {
  Context,
  type ContextOptions,
  type EngineEvent,
  encodeText,
  GuestException,
  type GuestIo,
  type LanguageClass,
  LimitError,
  ProgramExit,
  type ScriptFlag,
  Source,
} from "perigord/runtime/internal";
import { isTerminal, STDERR } from "../io/descriptors";
import { FileBackups } from "../io/file-backups";
import type { Output } from "../io/output";
import { StandardInput } from "../io/standard-input";
import { standardIo } from "../io/standard-io";
import type * as repl from "../repl/repl";
import { describeGuestError } from "../reports/guest-error";
import { loadBundle } from "./bundles";
import { engineOptions, type Settings, STANDARD_INPUT } from "./command-line";
import type { GuestThreadData, GuestThreadMessage } from "./launch";
import type { Tool, ToolHooks } from "./tool";
import { underWatchdog } from "./watchdog";

/** One run of the launcher. Tools that run guest code themselves make their contexts here. */
export class Session {
  /** The standard streams of the process. */
  readonly io: GuestIo;
  private readonly engine: ContextOptions;
  private readonly hooks: ToolHooks[] = [];
  private readonly contexts: Context[] = [];

  constructor(
    readonly launch: GuestThreadData,
    readonly language: LanguageClass,
    readonly settings: Settings,
    readonly output: Output,
  ) {
    this.engine = engineOptions(settings.values);
    const timeLeft = (): number => this.contexts.at(-1)?.timeLeft() ?? Infinity;
    const input = new StandardInput(this.engine.timeout === undefined ? undefined : timeLeft);
    this.io = standardIo(input, output, new FileBackups(launch.backupMemory), language.encoding);
  }

  /** Does what the command line says, and returns the status for the process. */
  run(tools: readonly Tool[]): number {
    const { values, file, args } = this.settings;
    for (const tool of tools) {
      const isWanted = Object.keys(tool.flags).some((name) => values[name] !== undefined);
      if (isWanted) this.hooks.push(tool.start(values, this));
    }
    if (this.hooks.some((each) => each.finish !== undefined)) {
      parentPort!.postMessage("has reports" satisfies GuestThreadMessage);
    }
    // A broken pipe or a signal ends the thread through `process.exit`, which runs no `finally`.
    process.once("exit", () => this.finish());
    try {
      const replacement = this.hooks.find((each) => each.run !== undefined);
      if (replacement !== undefined) return replacement.run!();
      const hasProgram = this.settings.sequence.some(
        ({ name }) => this.scriptFlag(name)?.isProgram,
      );
      if (file === undefined && !hasProgram) return loadBundle<typeof repl>("repl").runRepl(this);
      const context = this.createContext(file, args);
      return underWatchdog(this.engine.timeout, () => {
        const status =
          this.runScriptFlags(context) ?? (file === undefined ? 0 : this.runFile(context, file));
        context.close(); // This may wait too, as for a command that the guest has left open.
        return status;
      });
    } catch (error) {
      for (const each of this.hooks) each.failed?.(error);
      throw error;
    } finally {
      this.finish();
    }
  }

  /** A context with the flags' options, the standard streams, every capability and the tools. */
  createContext(path?: string, args: readonly string[] = [], options?: ContextOptions): Context {
    const { launch, settings } = this;
    const flags = launch.args.slice(0, Math.max(0, launch.args.length - settings.args.length - 1));
    const launcher = [launch.executable, ...flags];
    const context = new Context(this.language, {
      ...this.engine,
      largeStack: true,
      grant: this.language.capabilities,
      commandLine: path === undefined ? undefined : { launcher, path, args },
      listener: this.listener(),
      ...options,
      io: { backUp: this.io.backUp, ...(options?.io ?? this.io) },
    });
    this.contexts.push(context);
    for (const each of this.hooks) each.attach?.(context);
    return context;
  }

  /** Runs a program, writes its result or its error to the context, and returns its status. */
  runFile(context: Context, path: string, onError?: (error: GuestException) => void): number {
    const { language, encoding } = context;
    const read = (): Source => {
      if (path === STANDARD_INPUT) return readInput(context);
      const name = language.nameSource(encodeText(path, encoding));
      return Source.fromBytes(name, readFileSync(path), { encoding, path: resolve(path) });
    };
    return this.runSource(context, read, onError) ?? 0;
  }

  /** Runs the code of the language's own flags. Gives a status only if that ends the process. */
  runScriptFlags(context: Context): number | undefined {
    for (const { name, value } of this.settings.sequence) {
      const flag = this.scriptFlag(name);
      const status =
        flag && this.runSource(context, () => flag.source(value).encodedAs(context.encoding));
      if (status !== undefined) return status;
    }
    return undefined;
  }

  private scriptFlag(name: string): ScriptFlag | undefined {
    return this.language.scriptFlags[name];
  }

  /** Gives no status if the source runs to its end. */
  private runSource(
    context: Context,
    read: () => Source,
    onError?: (error: GuestException) => void,
  ): number | undefined {
    const { language, io } = context;
    let source: Source | undefined;
    try {
      source = read();
      const shown = language.formatResult(context.eval(source));
      if (shown !== undefined) io.write(`${shown}\n`);
      for (const each of this.hooks) each.ran?.(source);
      return undefined;
    } catch (error) {
      if (source === undefined && error instanceof GuestException) {
        source = error.sourceSection?.source;
      }
      if (source !== undefined) for (const each of this.hooks) each.ran?.(source, error);
      if (error instanceof ProgramExit) return error.status & 0xff;
      if (!(error instanceof GuestException || error instanceof LimitError)) throw error;
      io.writeError(`${this.describeError(context, error)}\n`);
      if (error instanceof LimitError) return 1;
      onError?.(error);
      return language.exitStatus(error) & 0xff;
    }
  }

  /** What to print for an uncaught error, in the language's encoding. */
  describeError({ language, encoding }: Context, error: GuestException | LimitError): string {
    if (error instanceof LimitError) return encodeText(error.message, encoding);
    const own = language.formatError(error, this.launch.command);
    if (own !== undefined) return own;
    if (!isTerminal(STDERR)) return error.message;
    return encodeText(describeGuestError(error, encoding), encoding);
  }

  private finish(): void {
    for (const context of this.contexts.splice(0)) context.close();
    for (const each of this.hooks.splice(0)) each.finish?.();
  }

  private listener(): ((event: EngineEvent) => void) | undefined {
    const listeners = this.hooks.flatMap((each) => each.listener ?? []);
    if (listeners.length === 0) return undefined;
    return (event) => listeners.forEach((listener) => listener(event));
  }
}

function readInput({ io, encoding }: Context): Source {
  let text = "";
  for (let piece; (piece = io.read()) !== undefined;) text += piece;
  return new Source("stdin", text, { encoding });
}
