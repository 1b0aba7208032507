import { GuestException, type SourceSection } from "perigord";

/** Text that is not Lua. The message reads `name:line: problem near 'token'`. */
export class LuaSyntaxError extends GuestException {
  /** `near` is the text to quote. The line is that of the section's end, as in PUC Lua. */
  constructor(problem: string, section: SourceSection, near?: string) {
    const { source, end } = section;
    const quote = near === undefined ? "" : ` near '${near.split("\0", 1)[0]}'`;
    super(`${source.name}:${source.positionAt(end).line}: ${problem}${quote}`, section);
  }
}
