import { GuestException, type SourceSection } from "perigord";

export function syntaxError(section: SourceSection, problem: string): GuestException {
  const position = `line ${section.line} col ${section.column}`;
  return new GuestException(`Error(s) parsing script:\n-- ${position}: ${problem}`, section);
}
