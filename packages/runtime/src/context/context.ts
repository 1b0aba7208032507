import { CallStack } from "../calls/call-stack";
import { Continuation } from "../calls/continuation";
import { GuestException } from "../errors/guest-exception";
import {
  exhaustedResource,
  isHostStackOverflow,
  ResourceExhaustedException,
} from "../errors/resource-exhausted";
import { UnsupportedSpecializationException } from "../errors/unsupported-specialization";
import { LimitError } from "../errors/limit-error";
import { Heap } from "../heap/heap";
import { Instrumentation } from "../instrumentation/instrumentation";
import type { Node } from "../nodes/node";
import { type Encoding, encodeText, encodeValue } from "../text/encoding";
import type { Source } from "../source/source";
import { NeverInline, Suspendable } from "../speculation/directives";
import { BailoutError, getCompiler } from "../tiering/compiler-interface";
import type { Thresholds } from "../tiering/thresholds";
import type { EngineEvent } from "./events";
import { isPrimitive } from "./interop";
import { type Language, type LanguageClass, ProgramExit } from "./language";
import { checkLimit, Meter } from "./meter";
import { Modules } from "./modules";
import {
  type CommandLine,
  type ContextOptions,
  type Mode,
  type OffloadMode,
  thresholdsFor,
  verifiesByDefault,
} from "./options";
import { settle, type Settlement } from "./promises";
import { Safepoints } from "./safepoints";
import { Streams } from "./streams";
import { Task } from "./task";

type ValueOf<L> = L extends Language<infer V> ? V : never;

const CANNOT_WAIT = "only evalAsync and callAsync can wait for a promise";

/** One world of a guest language. Contexts share no guest state, no trees and no compiled code. */
@NeverInline
export class Context<L extends Language = Language> {
  readonly stack: CallStack;
  /** For the engine. Absent unless there is a limit. */
  readonly meter: Meter | undefined;
  readonly safepoints: Safepoints;
  readonly heap: Heap;
  readonly instrumentation: Instrumentation;
  readonly mode: Mode;
  readonly offload: OffloadMode;
  /** For the engine. */
  readonly thresholds: Thresholds;
  readonly strict: boolean;
  readonly verify: boolean;
  readonly seed: number;
  readonly encoding: Encoding;
  readonly io: Streams;
  /** In the language's encoding. */
  readonly commandLine: CommandLine | undefined;
  readonly listener: ((event: EngineEvent) => void) | undefined;
  /** Absent unless the host offers any. */
  readonly modules: Modules | undefined;
  /** For the engine: the runs that wait for the host, whose values are alive meanwhile. */
  readonly waitingTasks = new Set<Task>();
  readonly language: L;
  /** For the engine. */
  isClosed = false;
  private readonly granted: readonly string[];

  constructor(language: LanguageClass<L>, options: ContextOptions = {}) {
    this.stack = new CallStack(options.largeStack);
    this.instrumentation = new Instrumentation(this.stack);
    const { timeout = Infinity, maxSteps = Infinity, maxMemory = Infinity } = options;
    const isLimited = timeout !== Infinity || maxSteps !== Infinity;
    this.meter = isLimited ? new Meter(timeout, maxSteps) : undefined;
    this.safepoints = new Safepoints(this.meter);
    this.heap = new Heap(this, checkLimit("maxMemory", maxMemory));
    this.mode = options.mode ?? "default";
    this.offload = options.offload ?? "auto";
    if (this.offload === "gpu") getCompiler()?.requireGpu();
    this.thresholds = thresholdsFor(options);
    this.strict = options.strict ?? false;
    this.verify = options.verify ?? verifiesByDefault();
    this.seed = options.seed ?? 1;
    this.encoding = language.encoding;
    this.io = new Streams(options.io ?? {}, this.encoding);
    this.commandLine = options.commandLine && encodeCommandLine(options.commandLine, this.encoding);
    this.granted = checkGrants(language, options.grant ?? []);
    this.listener = options.listener;
    this.modules = options.modules === undefined ? undefined : new Modules(this, options.modules);
    this.language = new language(this);
  }

  /** Whether the host has granted one of the language's `capabilities`. */
  isGranted(capability: string): boolean {
    return this.granted.includes(capability);
  }

  /**
   * For a builtin that waits, as for input: how many milliseconds it may. That is `Infinity` without
   * a timeout, or while no guest code runs. When the time is up, this throws the `LimitError`.
   */
  timeLeft(): number {
    const { meter, stack } = this;
    if (meter === undefined || stack.depth === 0) return Infinity;
    const { timeLeft } = meter;
    if (timeLeft === 0) {
      const [{ location, root }] = stack.activations(1);
      meter.refuel(location ?? root);
    }
    return timeLeft;
  }

  /** The innermost run of `evalAsync` or `callAsync` that is under way. Only in one can a guest wait. */
  runningTask(): Continuation | undefined {
    let each = this.stack.continuation;
    while (each !== undefined && !(each instanceof Task)) each = (each as Continuation).resumer;
    return each;
  }

  /**
   * For a builtin: suspends the running task until a promise is settled, and gives its value. A
   * rejection is a guest error at `location`, and so is the lack of a task.
   */
  @Suspendable
  waitFor<T>(promise: PromiseLike<T>, location: Node): T {
    const settling = settle(promise);
    const task = this.runningTask();
    if (task === undefined) throw this.fromHostError(CANNOT_WAIT, location);
    const settlement = Continuation.suspend(task, settling, location) as Settlement;
    if (settlement.status === "rejected") throw this.fromHostError(settlement.reason, location);
    return settlement.value as T;
  }

  /** Call this as the host enters guest code. Unless that is running already, its limits restart. */
  enter(): void {
    if (this.isClosed) throw new Error("The context is closed.");
    if (this.meter !== undefined && this.stack.depth === 0) this.meter.start();
    this.heap.enter();
  }

  /** For the engine. The host's code may have taken long, or have caught the stop in a call of its own. */
  resumeAfterHost(): void {
    this.safepoints.checkTime();
    if (this.stop !== undefined) throw this.stop;
    this.heap.enter();
  }

  /** For the engine: the limit that has stopped the guest's present run, if one has. */
  get stop(): LimitError | undefined {
    return this.meter?.stop ?? this.heap.stop;
  }

  /** For the engine: what to throw when the host's code has thrown. A guest sees only the message. */
  fromHostError(error: unknown, location: Node): unknown {
    if (this.stop !== undefined) return this.stop;
    // Taking the host's result may have been the allocation that was too much.
    if (error instanceof LimitError && !error.isPlaced) return error;
    this.heap.enter();
    const endsTheRun = error instanceof ProgramExit || error instanceof BailoutError;
    if (endsTheRun || isHostStackOverflow(error)) return error;
    const message = isPrimitive(error) ? error : (error as Error).message;
    const text = String((isPrimitive(message) ? message : undefined) ?? "the host has failed");
    const exception = this.language
      .createInterop()
      .error(encodeValue(text, this.encoding), location);
    return Object.assign(exception, { cause: error });
  }

  /** Parses and runs a program. An error of the guest comes out as a `GuestException`. */
  eval(source: Source): ValueOf<L> {
    return this.run(
      () => this.language.parse(source.encodedAs(this.encoding)).call([]) as ValueOf<L>,
    );
  }

  /** For tools: runs an action that parses or calls guest code, with limits and errors as in `eval`. */
  run<T>(action: () => T): T {
    this.enter();
    try {
      return action();
    } catch (error) {
      throw this.toGuestException(error) ?? error;
    }
  }

  close(): void {
    if (this.isClosed) return;
    this.isClosed = true;
    for (const task of this.waitingTasks) task.interrupt();
    this.language.dispose();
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

function encodeCommandLine({ launcher, path, args }: CommandLine, encoding: Encoding): CommandLine {
  const encode = (word: string): string => encodeText(word, encoding);
  return { launcher: launcher.map(encode), path: encode(path), args: args.map(encode) };
}

function checkGrants({ capabilities }: LanguageClass, grant: readonly string[]): string[] {
  const unknown = grant.find((name) => !capabilities.includes(name));
  if (unknown === undefined) return [...grant];
  const known = capabilities.join(", ") || "none";
  throw new RangeError(`Cannot grant "${unknown}". The language's capabilities are: ${known}.`);
}
