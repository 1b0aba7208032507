import type { CallTarget } from "../calls/call-target";
import type { GuestException } from "../errors/guest-exception";
import type { UnsupportedSpecializationException } from "../errors/unsupported-specialization";
import { Inspector } from "../instrumentation/inspector";
import type { Node } from "../nodes/node";
import type { Encoding } from "../text/encoding";
import type { Source } from "../source/source";
import type { Context } from "./context";
import { Interop } from "./interop";

/** An option of the launcher that runs guest code before FILE, in the same context. */
export interface ScriptFlag {
  readonly short?: string;
  /** What `--help` calls its value. */
  readonly value: string;
  readonly help: string;
  /** Whether the code can stand in for FILE, so that no REPL starts. */
  readonly isProgram?: boolean;
  source(value: string): Source;
}

/** By their long names. */
export type ScriptFlags = Readonly<Record<string, ScriptFlag>>;

export interface LanguageClass<L extends Language = Language> {
  new (context: Context): L;
  readonly encoding: Encoding;
  readonly takesArguments: boolean;
  readonly scriptFlags: ScriptFlags;
  readonly capabilities: readonly string[];
}

/**
 * A guest language. Each context makes its own instance, so its fields are the place for the
 * guest's global state. `V` is the type of the language's values.
 */
export abstract class Language<V = unknown> {
  /** With `bytes`, each character of its sources, streams, arguments and messages is one byte. */
  static readonly encoding: Encoding = "text";
  /** Whether the launcher hands the words after FILE to the program, in `context.commandLine`. */
  static readonly takesArguments: boolean = false;
  /** The launcher's options that run guest code first, in the order in which they are given. */
  static readonly scriptFlags: ScriptFlags = {};
  /** The names of what a guest may do only if the host grants it. See `context.isGranted`. */
  static readonly capabilities: readonly string[] = [];

  constructor(readonly context: Context) {}

  /** The instance that `node` runs in, as in `MyLanguage.of(node)`. A constant of compiled code. */
  static of<L extends Language>(this: LanguageClass<L>, node: Node): L {
    return node.getContext().language as L;
  }

  /** Turns a program into a function of no arguments that runs it. */
  abstract parse(source: Source): CallTarget<V>;

  /** The text that the launcher prints for a program's result; `undefined` for none. */
  formatResult(_result: V): string | undefined {
    return undefined;
  }

  /** What the launcher, which is called `command`, prints for an uncaught error, if not its own. */
  formatError(_error: GuestException, _command: string): string | undefined {
    return undefined;
  }

  /** The launcher's status after an uncaught error, which may be a syntax error. */
  exitStatus(_error: GuestException): number {
    return 1;
  }

  /** The name for the source in a file, given its path as typed. By default the last part. */
  nameSource(path: string): string {
    return path.replace(/^.*[/\\]/s, "");
  }

  /** What the REPL and the debugger need to know: how values look, and how to run typed text. */
  createInspector(): Inspector<V> {
    return new Inspector(this.context);
  }

  /** How the language's values correspond to an embedder's. By default only primitives come out. */
  createInterop(): Interop<unknown> {
    return new Interop();
  }

  /** Whether the guest has made any weak reference. Only then are the next two methods called. */
  hasWeakReferences(): boolean {
    return false;
  }

  /**
   * Whether to `collect`, now that about so many bytes have been allocated since the last time. It is
   * asked in the middle of an allocation, so it must change no guest value.
   */
  isCollectionDue(_allocated: number): boolean {
    return false;
  }

  /** Drops what only weak references hold, with the help of `context.heap.findReachable`. */
  collect(_location: Node): void {}

  /** Called once, as the context closes: the moment to flush and close the guest's files. */
  dispose(): void {}

  /** Turns a failure to specialize into the language's own type error. */
  typeError(exception: UnsupportedSpecializationException): GuestException {
    return exception;
  }
}

/** Thrown by a language to end the guest program. The launcher exits with its status. */
export class ProgramExit extends Error {
  constructor(readonly status: number) {
    super(`The guest program exited with status ${status}.`);
  }
}
