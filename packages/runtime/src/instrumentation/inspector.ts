import type { Frame, FrameLayout } from "../calls/frame";
import { RootNode } from "../calls/root-node";
import type { Context } from "../context/context";
import type { GuestException } from "../errors/guest-exception";
import type { Node } from "../nodes/node";
import { DynamicObject } from "../objects/dynamic-object";
import type { Source } from "../source/source";
import { NeverInline } from "../speculation/directives";
import { Children } from "../speculation/fields";
import type { Executable } from "./probe";

/** A named value: a local, a global or a member. Without `set` it is read-only. */
export interface Variable<V = unknown> {
  readonly name: string;
  readonly value: V;
  set?(value: V): void;
}

export interface Scope<V = unknown> {
  readonly name: string;
  readonly variables: readonly Variable<V>[];
}

/** Text that a person has typed, parsed. */
export interface Snippet<V = unknown> {
  /**
   * Returns the values to show. It finds its variables in the map, and leaves there those that it
   * has changed or declared, also if it throws.
   */
  run(variables: Map<string, V>): readonly V[];
}

/**
 * What the REPL and the debugger need to know of a language. Every method has a default. All text
 * is in the language's encoding, and only a snippet may run guest code.
 */
@NeverInline
export class Inspector<V = unknown> {
  constructor(readonly context: Context) {}

  /** A value on one line, without its members. */
  show(value: V): string {
    return typeof value === "string" ? JSON.stringify(value) : String(value);
  }

  /** What is inside a value; `undefined` if it has no inside. Tools read only what they show. */
  members(value: V): Iterable<Variable<V>> | undefined {
    return value instanceof DynamicObject ? this.propertiesOf(value) : undefined;
  }

  /** The variables that code at `location` can see, innermost first and without the globals. */
  scopes(frame: Frame<V>, _location: Node): Scope<V>[] {
    return [this.locals(frame, frame.root.layout.names.keys())];
  }

  globals(): Iterable<Variable<V>> | undefined {
    return undefined;
  }

  /** Whether a breakpoint stops when its condition has this value. */
  isTrue(value: V): boolean {
    return Boolean(value);
  }

  /**
   * Parses text in which `names` are variables. In the REPL it `isLasting`: later text is to see
   * what it declares. By default the text is a program, and sees no variables.
   */
  parse(source: Source, _names: readonly string[], _isLasting: boolean): Snippet<V> {
    const target = this.context.language.parse(source);
    return { run: () => [target.call([]) as V] };
  }

  /** Whether more lines might mend an error of `parse`. By default, if it is at the text's end. */
  isIncomplete({ sourceSection }: GuestException): boolean {
    return sourceSection !== undefined && sourceSection.start >= sourceSection.source.text.length;
  }

  /** For `scopes`: those of some slots that have a name and a value. */
  protected locals(frame: Frame<V>, slots: Iterable<number>): Scope<V> {
    const variables = [...slots].flatMap((slot) => {
      const name = frame.root.layout.names[slot];
      const isShown = name !== undefined && frame.get(slot) !== undefined;
      return isShown ? [this.slotVariable(frame, slot, name)] : [];
    });
    return { name: "Locals", variables };
  }

  /** For `scopes`. A closure of the language's own over a frame would slow its compiled loops. */
  protected slotVariable(frame: Frame<V>, slot: number, name: string): Variable<V> {
    return { name, value: frame.get(slot) as V, set: (value) => frame.set(slot, value) };
  }

  /** For `parse`: runs `steps` with the variables in the slots of their names. Shows the last. */
  protected snippetOf(layout: FrameLayout, ...steps: Executable<V>[]): Snippet<V> {
    const target = new SnippetRoot(this, layout, steps).getCallTarget();
    return { run: (variables) => [target.call([variables as V])] };
  }

  private *propertiesOf(object: DynamicObject<V>): Iterable<Variable<V>> {
    for (const key of object.keys()) {
      const name = typeof key === "string" ? key : `[${this.show(key as V)}]`;
      yield { name, value: object.get(key) as V, set: (value) => object.set(key, value) };
    }
  }
}

/** Its one argument is the map of variables. */
export class SnippetRoot<V> extends RootNode<V> {
  @Children private readonly steps: Executable<V>[];

  constructor(
    private readonly inspector: Inspector<V>,
    layout: FrameLayout,
    steps: Executable<V>[],
  ) {
    super(inspector.context, "(input)", layout);
    this.steps = steps;
  }

  @NeverInline
  execute(frame: Frame<V>): V {
    const variables = frame.args[0] as Map<string, V>;
    this.layout.names.forEach((name, slot) => name && frame.set(slot, variables.get(name)));
    try {
      return this.steps.map((step) => step.execute(frame)).at(-1) as V;
    } finally {
      const visible = this.inspector.scopes(frame, this).flatMap((scope) => scope.variables);
      for (const { name, value } of visible) variables.set(name, value);
    }
  }
}
