import { GuestException, type Node } from "perigord/runtime";

/**
 * An error whose message starts with the node's position. In a builtin, that is the position of its call.
 * @NeverInline
 */
export function errorAt(node: Node, problem: string): GuestException {
  return withPosition(new GuestException(problem, node));
}

/** @NeverInline */
export function withPosition(error: GuestException): GuestException {
  const section =
    error.sourceSection ??
    error.guestStack.map(({ location }) => location?.getSourceSection()).find(Boolean);
  if (section !== undefined) error.message = `${section}: ${error.message}`;
  return error;
}
