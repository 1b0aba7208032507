import { ts } from "ts-morph";
import type { SourceProgram } from "../source/program";

/** The classes other than nodes whose method `call` may suspend. */
const CALLABLES: ReadonlySet<string | undefined> = new Set(["CallTarget", "HostFunction"]);

/** The first place in a function that calls the guest, or a host function that the guest may await. */
export function findGuestCall(node: ts.Node, source: SourceProgram): ts.Node | undefined {
  if (isGuestCall(node, source)) return node;
  return ts.forEachChild(node, (child) => findGuestCall(child, source));
}

function isGuestCall(node: ts.Node, source: SourceProgram): boolean {
  if (!ts.isCallExpression(node) || !ts.isPropertyAccessExpression(node.expression)) return false;
  if (node.expression.name.text !== "call") return false;
  const owner = source.declarationOf(node.expression)?.parent;
  if (owner === undefined || !ts.isClassLike(owner) || source.isOwn(owner)) return false;
  return CALLABLES.has(source.frameworkName(owner)) || source.extendsFrameworkClass(owner, "Node");
}
