import {
  decodeText,
  type Node,
  type RootNode,
  type SourceSection,
} from "perigord/runtime/internal";

export function nameOf(root: RootNode): string {
  return decodeText(root.name, root.context.encoding);
}

/** Where a function is: its own section, or else the first in its tree. A builtin has none. */
export function sectionOf(root: RootNode): SourceSection | undefined {
  return firstNode(root, (node) => node.getSourceSection() !== undefined)?.getSourceSection();
}

export function firstNode(root: RootNode, isWanted: (node: Node) => boolean): Node | undefined {
  const pending: Node[] = [root];
  for (let node = pending.pop(); node !== undefined; node = pending.pop()) {
    if (isWanted(node)) return node;
    for (const child of node.getChildren().reverse()) pending.push(child);
  }
  return undefined;
}
