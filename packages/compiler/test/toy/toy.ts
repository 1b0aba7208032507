/* eslint-disable @typescript-eslint/no-explicit-any -- The nodes are loaded from text. */
import { readFileSync } from "node:fs";
import { Context, FrameLayout, Language, MODES, Node } from "perigord";
import { lower } from "../../../dsl-processor/test/lowering/harness";

class Toy extends Language {
  parse(): never {
    throw new Error("Tests build their trees by hand.");
  }
}

/** Lowers the toy's files, and gives a builder per class. Plain operands become literals. */
export function loadToy(...files: string[]): Record<string, (...parts: any[]) => any> {
  const read = (name) => readFileSync(`${__dirname}/${name}.ts`, "utf8");
  const project = lower(Object.fromEntries(files.map((name) => [name, read(name)])));
  const classes = Object.assign({}, ...files.map(project.load));
  project.register();
  const wrap = (part) => (part instanceof Node ? part : new classes.Literal(part));
  const builder =
    (type) =>
    (...parts) =>
      new type(
        ...(type.prototype instanceof classes.Compound || type === classes.While
          ? parts.map(wrap)
          : parts),
      );
  return Object.fromEntries(Object.entries(classes).map(([name, type]) => [name, builder(type)]));
}

/** One context, with the events that it has had. */
export class World {
  readonly events: any[] = [];
  readonly context: Context;

  constructor(
    private readonly toy: ReturnType<typeof loadToy>,
    options = {},
  ) {
    const listener = (event) => this.events.push(event);
    this.context = new Context(Toy, {
      mode: "compile-immediately",
      strict: true,
      listener,
      ...options,
    });
  }

  /** `makeBody` is given the function's handle, which is what `Call` takes, so that it can recur. */
  define(name: string, makeBody: (self: any) => Node, slots = 4) {
    const layout = new FrameLayout();
    for (let slot = 0; slot < slots; slot++) layout.addSlot(`local${slot}`);
    const handle: any = (...args) => handle.func.getCallTarget().call(args);
    handle.func = this.toy.Func(this.context, name, layout, makeBody(handle));
    return Object.freeze(handle);
  }

  eventsOf(kind: string) {
    return this.events.filter((event) => event.kind === kind);
  }

  /** The notes of one kind on the latest compilation. */
  notes(kind: string) {
    return this.eventsOf("compilation")
      .at(-1)
      .notes.filter((note) => note.kind === kind);
  }
}

/** Runs a scenario in every mode, and under several seeds of stress. */
export function inEveryMode(toy, scenario: (world: World) => void) {
  const stresses = [2, 3, 4, 5].map((seed) => ({ mode: "deopt-stress", seed }));
  for (const options of [...MODES.map((mode) => ({ mode })), ...stresses]) {
    const world = new World(toy, options);
    scenario(world);
    const tier = options.mode === "baseline" ? "baseline" : "compilation";
    expect(world.eventsOf(tier).length > 0).toBe(options.mode !== "no-compile");
    expect(world.context.stack.depth).toBe(0);
  }
}

export function times<T>(count: number, action: (index: number) => T): T[] {
  return Array.from({ length: count }, (_, index) => action(index));
}
