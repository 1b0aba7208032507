import { CallStack } from "../calls/call-stack";
import { GuestException } from "../errors/guest-exception";
import { exhaustedResource, ResourceExhaustedException } from "../errors/resource-exhausted";
import { UnsupportedSpecializationException } from "../errors/unsupported-specialization";
import type { Source } from "../source/source";
import { NeverInline } from "../speculation/directives";
import { getCompiler } from "../tiering/compiler-interface";
import type { EngineEvent } from "./events";
import type { Language, LanguageClass } from "./language";
import {
  type ContextOptions,
  type GuestIo,
  type Mode,
  type OffloadMode,
  THRESHOLDS,
} from "./options";
import { Safepoints } from "./safepoints";

type ValueOf<L> = L extends Language<infer V> ? V : never;

const NO_IO: GuestIo = { write: () => {}, readLine: () => undefined };

/** One world of a guest language. Contexts share no guest state, no trees and no compiled code. */
@NeverInline
export class Context<L extends Language = Language> {
  readonly stack = new CallStack();
  readonly safepoints = new Safepoints();
  readonly mode: Mode;
  readonly offload: OffloadMode;
  readonly threshold: number;
  readonly strict: boolean;
  readonly seed: number;
  readonly io: GuestIo;
  readonly listener: ((event: EngineEvent) => void) | undefined;
  readonly language: L;

  constructor(language: LanguageClass<L>, options: ContextOptions = {}) {
    this.mode = options.mode ?? "default";
    this.offload = options.offload ?? "auto";
    if (this.offload === "gpu") getCompiler()?.requireGpu();
    this.threshold = THRESHOLDS[this.mode];
    this.strict = options.strict ?? false;
    this.seed = options.seed ?? 1;
    this.io = options.io ?? NO_IO;
    this.listener = options.listener;
    this.language = new language(this);
  }

  /** Parses and runs a program. An error of the guest comes out as a `GuestException`. */
  eval(source: Source): ValueOf<L> {
    try {
      return this.language.parse(source).call([]) as ValueOf<L>;
    } catch (error) {
      throw this.toGuestException(error) ?? error;
    }
  }

  /**
   * What the guest should see of a caught error; `undefined` if it is none of the guest's business.
   * A node that implements the guest's `catch` calls this.
   */
  toGuestException(error: unknown): GuestException | undefined {
    if (error instanceof UnsupportedSpecializationException) {
      const translated = this.language.typeError(error);
      translated.guestStack = error.guestStack;
      return translated;
    }
    const resource = exhaustedResource(error);
    if (resource !== undefined) return new ResourceExhaustedException(resource);
    return error instanceof GuestException ? error : undefined;
  }
}
