import { frameKeepingProjects } from "perigord/ir";
import { type Node, RootNode } from "perigord/runtime/internal";

/**
 * Whether any code may keep a frame of this function beyond the call that it was passed to. The
 * generator answers for each project. A project with roots of its own is a language, and can reach
 * the frame only through nodes of its own in the tree. Any other is a library, which any node may call.
 */
export function mayKeepFrames(root: RootNode): boolean {
  const projects = frameKeepingProjects();
  if (projects.length === 0) return false;
  const isLanguage = (prototypes: ReadonlySet<object>): boolean =>
    [...prototypes].some((prototype) => prototype instanceof RootNode);
  if (!projects.every(isLanguage)) return true;

  const tree: Node[] = [root];
  for (const node of tree) {
    for (let owner = node; owner !== null; owner = Object.getPrototypeOf(owner)) {
      if (projects.some((prototypes) => prototypes.has(owner))) return true;
    }
    for (const child of node.getChildren()) tree.push(child);
  }
  return false;
}
