import type { Node } from "../nodes/node";
import { decodeValue } from "../text/encoding";
import { Source } from "../source/source";
import { NeverInline } from "../speculation/directives";
import type { Context } from "./context";
import { isThenable, refusal } from "./promises";

/** The text of each module by its name, or a function that finds it. */
export type ModuleSources =
  Readonly<Record<string, string>> | ((name: string) => string | null | undefined);

/** The sources that a host offers by name. They need no grant, since they reach nothing. */
@NeverInline
export class Modules {
  constructor(
    private readonly context: Context,
    private readonly sources: ModuleSources,
  ) {
    const isObject = Object.prototype.toString.call(sources) === "[object Object]";
    if (!isObject && typeof sources !== "function")
      throw new TypeError("The option modules must be an object or a function.");
  }

  /** The name is in the language's encoding. If the host fails, that is a guest error at `location`. */
  find(name: string, location: Node): Source | undefined {
    const { context, sources } = this;
    const key = decodeValue(name, context.encoding);
    try {
      const isListed = typeof sources !== "function" && Object.hasOwn(sources, key);
      const text = typeof sources === "function" ? sources(key) : isListed ? sources[key] : null;
      if (isThenable(text)) throw refusal(text, `the module "${key}" is a promise, not a string`);
      context.resumeAfterHost();
      if (text === undefined || text === null) return undefined;
      if (typeof text !== "string") throw new TypeError(`the module "${key}" is not a string`);
      return sourceOfText(key, text).encodedAs(context.encoding);
    } catch (error) {
      throw context.fromHostError(error, location);
    }
  }
}

/** Text that was read from a file may still have its byte order mark. */
export function sourceOfText(name: string, text: string): Source {
  return new Source(name, text.replace(/^\ufeff/, ""));
}
