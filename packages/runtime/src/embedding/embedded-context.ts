import { Context } from "../context/context";
import type { LanguageClass } from "../context/language";
import { sourceOfText } from "../context/modules";
import { checkChoice, checkOptions, type ContextOptions } from "../context/options";
import { type AsyncOptions, Task } from "../context/task";
import { Bridge } from "./bridge";
import { Exposure, type HostClass } from "./members";

export interface EmbeddingOptions extends ContextOptions {
  /** Whether guest objects reach the host as deep copies, which is the default, or as views. */
  readonly values?: "copy" | "live";
  /** Classes whose instances show a guest their methods and getters, as `exposed` makes one do. */
  readonly expose?: readonly HostClass[];
}

/** Makes a world for guest code. It reaches only what the host sets, passes or grants. */
export function createContext(
  language: LanguageClass,
  options: EmbeddingOptions = {},
): EmbeddedContext {
  checkOptions(options, ["values", "expose"]);
  checkChoice("kind of values", options.values, ["copy", "live"]);
  const exposure = new Exposure(options.expose ?? []);
  return new EmbeddedContext(
    new Bridge(new Context(language, options), options.values === "live", exposure),
  );
}

/**
 * A context as an application uses it: everything that goes in or out is a value of the host, and a
 * guest's failure is a `GuestError`. The type arguments are the caller's word, and are not checked.
 */
export class EmbeddedContext {
  readonly #context: Context;
  readonly #bridge: Bridge<unknown>;

  constructor(bridge: Bridge<unknown>) {
    this.#context = bridge.context;
    this.#bridge = bridge;
  }

  /** Runs a program and gives its result. `name` is what messages call it. */
  eval<T = unknown>(text: string, name: string = "source"): T {
    if (typeof text !== "string") throw new TypeError("A program must be given as a string.");
    try {
      return this.#bridge.toHost(this.#context.eval(sourceOfText(name, text))) as T;
    } catch (error) {
      throw this.#bridge.toHostError(error);
    }
  }

  /** Like `eval`, but when a host function gives a promise, the guest waits for it. */
  async evalAsync<T = unknown>(
    text: string,
    options: AsyncOptions & { readonly name?: string } = {},
  ): Promise<T> {
    if (typeof text !== "string") throw new TypeError("A program must be given as a string.");
    checkAsyncOptions(options, ["name", "signal"]);
    const [context, bridge] = [this.#context, this.#bridge];
    const source = sourceOfText(options.name ?? "source", text).encodedAs(context.encoding);
    try {
      const target = context.run(() => context.language.parse(source));
      return await new Task(target, [], options.signal).start(
        (result) => bridge.toHost(result) as T,
      );
    } catch (error) {
      throw bridge.toHostError(error);
    }
  }

  /** The same for a call of one of the guest's functions. */
  async callAsync<T = unknown>(
    guestFunction: unknown,
    args: readonly unknown[] = [],
    options: AsyncOptions = {},
  ): Promise<T> {
    if (!Array.isArray(args)) throw new TypeError("The arguments must be given as an array.");
    checkAsyncOptions(options, ["signal"]);
    return this.#bridge.callInTask(guestFunction, args, options.signal) as T | Promise<T>;
  }

  /** A global of the guest, or `undefined` if there is none. */
  get<T = unknown>(name: string): T {
    const bridge = this.#bridge;
    this.#context.enter();
    const value = bridge.interop.getGlobal(bridge.encode(name));
    return (value === undefined ? undefined : bridge.toHost(value)) as T;
  }

  set(name: string, value: unknown): this {
    const bridge = this.#bridge;
    this.#context.enter();
    bridge.interop.setGlobal(bridge.encode(name), bridge.toGuest(value));
    return this;
  }

  /** Lets the language flush and close its files. Any further use of the context is an error. */
  close(): void {
    this.#context.close();
  }
}

/** A limit that is given here, and not to the context, would otherwise go unnoticed. */
function checkAsyncOptions(options: AsyncOptions, names: readonly string[]): void {
  if (typeof options !== "object") throw new TypeError("The options must be an object.");
  for (const name of Object.keys(options)) checkChoice("option", name, names);
  if (options.signal !== undefined && typeof options.signal?.addEventListener !== "function")
    throw new TypeError("The option signal must be an AbortSignal.");
}
