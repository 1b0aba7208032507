import {
  type Cell,
  type Frame,
  Inspector,
  NeverInline,
  type Node,
  type Scope as ShownScope,
  type Snippet,
  type Source,
  type Variable,
} from "perigord/runtime";
import { BlockNode } from "../control/block";
import { CALLEE, type Closure } from "../functions/closure";
import { BodyRoot } from "../functions/roots";
import { Global } from "../variables/globals";
import { type Local, NAMELESS } from "../variables/locals";
import { Scope } from "./scope";
import type { StandardLanguage } from "./standard-language";

/** Shows the standard variables to the REPL and the debugger. */
@NeverInline
export class StandardInspector<V> extends Inspector<V> {
  constructor(private readonly language: StandardLanguage<V>) {
    super(language.context);
  }

  override show(value: V): string {
    return typeof value === "string" ? super.show(value) : this.language.show(value);
  }

  override scopes(frame: Frame<V>, location: Node): ShownScope<V>[] {
    const { root } = frame;
    if (!(root instanceof BodyRoot)) return super.scopes(frame, location);
    const { locals, captures } = (root as BodyRoot<V>).variables;
    const hidden = slotsOutside(location, root);
    const own = locals.flatMap((local) => {
      const { name, slot, cells } = local;
      if (name === NAMELESS || hidden.has(slot) || frame.get(slot) === undefined) return [];
      return cells ? inCell(local, frame.get(slot)) : [this.slotVariable(frame, slot, name)];
    });
    const captured = captures.flatMap((local, index) => {
      if (local.name === NAMELESS) return [];
      const content = (frame.args[CALLEE] as Closure<V>).captures[index];
      return local.cells ? inCell(local, content) : [{ name: local.name, value: content as V }];
    });
    // Of two locals with one name, the later hides the earlier.
    const variables = [...new Map(own.map((each) => [each.name, each])).values()];
    const closure = captured.length > 0 ? [{ name: "Closure", variables: captured }] : [];
    return [{ name: "Locals", variables }, ...closure];
  }

  override globals(): Variable<V>[] {
    return this.language.globals.defined().map((global) => ({
      name: global.name,
      value: global.get()!,
      set: (value) => global.set(value),
    }));
  }

  /** The text sees the stopped function's variables as if they were globals. */
  override parse(source: Source, names: readonly string[]): Snippet<V> {
    const { language } = this;
    const overlay = new Map(names.map((name) => [name, new Global<V>(name)]));
    const scope = new Scope(language, overlay);
    const target = scope.program("(input)", language.parseProgram(source, scope));
    return {
      run(variables) {
        for (const [name, global] of overlay) global.set(variables.get(name));
        try {
          const result = target.call([]);
          return result === language.nothing ? [] : [result];
        } finally {
          for (const [name, global] of overlay) variables.set(name, global.get()!);
        }
      },
    };
  }
}

function inCell<V>({ name, cells }: Local<V>, content: unknown): Variable<V>[] {
  const cell = content as Cell<V>;
  const value = cells!.read(cell);
  return value === undefined ? [] : [{ name, value, set: (next) => cells!.write(cell, next) }];
}

/** The slots of the blocks that `location` is not in. */
function slotsOutside(location: Node, root: Node): Set<number> {
  const around = new Set<Node>();
  for (let node: Node | undefined = location; node; node = node.getParent()) around.add(node);
  const nodes = [root];
  for (const node of nodes) nodes.push(...node.getChildren());
  return new Set(
    nodes.flatMap((node) => (node instanceof BlockNode && !around.has(node) ? node.locals : [])),
  );
}
