import type { Context, EngineEvent, Source } from "perigord/runtime/internal";
import type { Flags, FlagValues } from "./command-line";
import type { Session } from "./session";

/** A feature of the launcher that flags turn on. `tools.ts` lists them all. */
export interface Tool {
  readonly flags: Flags;
  /** Called only if one of its flags is given. May throw a `UsageError`. */
  start(values: FlagValues, session: Session): ToolHooks;
}

export interface ToolHooks {
  /** Hears the engine's events. With no listener, the engine does not even build them. */
  readonly listener?: (event: EngineEvent) => void;
  /** Called with each new context, before any guest code is parsed. */
  attach?(context: Context): void;
  /** Runs in place of the program in FILE, which may then be absent. Returns the status. */
  run?(): number;
  /** Called when a program from a file has ended, with what it threw. */
  ran?(program: Source, error?: unknown): void;
  /** Called if the launcher gives up, as when FILE cannot be read. */
  failed?(error: unknown): void;
  /** Called at the end, also after an error. */
  finish?(): void;
}
