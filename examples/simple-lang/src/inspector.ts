/** What the REPL and the debugger need to know of SimpleLanguage. */
import {
  asInt,
  type Frame,
  type GuestException,
  Inspector,
  Int32NumericArray,
  type Node,
  NumericArray,
  type Scope,
  type Snippet,
  type Source,
  type Variable,
} from "perigord";
import { BlockNode } from "perigord/nodes";
import type { SimpleLanguage } from "./language";
import { parseInput } from "./parser/parser";
import { show } from "./runtime/reflection";
import { Float, type Value } from "./runtime/values";

export class SlInspector extends Inspector<Value> {
  private readonly visibleSlots = new WeakMap<Node, number[]>();

  constructor(private readonly language: SimpleLanguage) {
    super(language.context);
  }

  override show(value: Value): string {
    return typeof value === "string" ? super.show(value) : show(value);
  }

  override members(value: Value): Iterable<Variable<Value>> | undefined {
    return value instanceof NumericArray ? elementsOf(value) : super.members(value);
  }

  override scopes(frame: Frame<Value>, location: Node): Scope<Value>[] {
    const slots = this.visibleSlots.get(location) ?? slotsVisibleAt(location);
    this.visibleSlots.set(location, slots);
    return [this.locals(frame, slots)];
  }

  override isTrue(value: Value): boolean {
    return value === true;
  }

  override parse(source: Source, names: readonly string[]): Snippet<Value> {
    const { functions } = this.language;
    const input = parseInput(this.context, source, (name) => functions.lookup(name), names);
    const snippet = this.snippetOf(input.layout, input.body);
    return {
      run(variables) {
        for (const root of input.roots) functions.lookup(root.name).define(root.getCallTarget());
        const values = snippet.run(variables);
        return input.hasResult ? values : [];
      },
    };
  }

  override isIncomplete(error: GuestException): boolean {
    return super.isIncomplete(error) || error.message.endsWith("unterminated comment");
  }
}

function* elementsOf(array: NumericArray): Iterable<Variable<Value>> {
  for (let index = 0; array.has(index); index++) {
    const number = array.get(index);
    const value = array instanceof Int32NumericArray ? asInt(number) : new Float(number);
    yield { name: `[${index}]`, value };
  }
}

/** All slots but those of the blocks that `location` is not in. */
function slotsVisibleAt(location: Node): number[] {
  const root = location.getRoot()!;
  const around = new Set<Node>([location]);
  for (const node of around) around.add(node.getParent() ?? root);
  const slots = new Set(root.layout.names.keys());
  const tree = new Set<Node>([root]);
  for (const node of tree) {
    for (const child of node.getChildren()) tree.add(child);
    if (!(node instanceof BlockNode) || around.has(node)) continue;
    for (const slot of node.locals) slots.delete(slot);
  }
  return [...slots];
}
