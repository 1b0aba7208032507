import {
  type Activation,
  decodeText,
  type Encoding,
  type GuestException,
  type SourceSection,
} from "perigord/runtime/internal";
import { nameOf } from "../inspection/functions";

const SHOWN_ACTIVATIONS = 20;
/** How much of a long line is shown on each side of the error's start. */
const SHOWN_COLUMNS = 100;

/** An error as a person wants it: the message, the source line and the guest stack. */
export function describeGuestError(error: GuestException, encoding: Encoding = "text"): string {
  const stack = error.guestStack;
  const section =
    error.sourceSection ??
    stack.map(({ location }) => location?.getSourceSection()).find((found) => found !== undefined);
  return [
    decodeText(error.message, encoding),
    ...(section === undefined ? [] : underline(section)),
    ...stack.slice(0, SHOWN_ACTIVATIONS).map(describeActivation),
    ...(stack.length > SHOWN_ACTIVATIONS ? ["    ..."] : []),
  ].join("\n");
}

function underline({ source, line, column, start, end }: SourceSection): string[] {
  const offset = column - 1;
  const text = source.lineText(line);
  const before = source.display(text.slice(Math.max(0, offset - SHOWN_COLUMNS), offset));
  const after = text.slice(offset, offset + SHOWN_COLUMNS);
  const carets = "^".repeat(Math.max(1, source.display(after.slice(0, end - start)).length));
  return [
    ` ${line} | ${(before + source.display(after)).replace(/[^\P{Cc}\t]/gu, "?")}`,
    ` ${" ".repeat(String(line).length)} | ${before.replace(/[^\t]/g, " ")}${carets}`,
  ];
}

function describeActivation({ root, location }: Activation): string {
  const section = (location ?? root).getSourceSection();
  return `    at ${nameOf(root)}${section === undefined ? "" : ` (${section})`}`;
}
