import type { Activation } from "../calls/call-stack";
import type { Node } from "../nodes/node";
import { decodeText } from "../text/encoding";
import type { Position, SourceSection } from "../source/source";
import { GuestException } from "./guest-exception";

export interface SourcePosition extends Position {
  /** The name of the source. */
  readonly source: string;
}

export interface GuestStackEntry {
  /** The name of the function. */
  readonly name: string;
  readonly position: SourcePosition | undefined;
}

export interface GuestTrace {
  readonly position: SourcePosition | undefined;
  /** Innermost first. */
  readonly guestStack: readonly GuestStackEntry[];
}

/** How a guest has failed, for its host: ordinary text and plain data, with no part of the engine. */
export class GuestError extends Error implements GuestTrace {
  override readonly name: string = "GuestError";
  readonly position: SourcePosition | undefined;
  readonly guestStack: readonly GuestStackEntry[];
  /** What the guest threw, in a language that throws values. */
  value: unknown = undefined;

  constructor(message: string, trace: GuestTrace, options?: { cause: unknown }) {
    super(message, options);
    this.position = trace.position;
    this.guestStack = trace.guestStack;
  }
}

/** An error in a function without source, such as a builtin, takes the position of its call. */
export function traceOf({ sourceSection, guestStack }: GuestException): GuestTrace {
  const entries = guestStack.map(entryOf);
  const position = positionOf(sourceSection) ?? entries.find((each) => each.position)?.position;
  // The outermost roots without source are only the way in from the host.
  const end = entries.findLastIndex((each) => each.position) + 1;
  return { position, guestStack: entries.slice(0, end) };
}

export function traceAt(location: Node): GuestTrace {
  return traceOf(new GuestException("", location));
}

function entryOf({ root, location }: Activation): GuestStackEntry {
  return {
    name: decodeText(root.name, root.context.encoding),
    position: positionOf((location ?? root).getSourceSection()),
  };
}

function positionOf(section: SourceSection | undefined): SourcePosition | undefined {
  if (section === undefined) return undefined;
  const { source, line, displayColumn } = section;
  return { source: source.display(source.name), line, column: displayColumn };
}
