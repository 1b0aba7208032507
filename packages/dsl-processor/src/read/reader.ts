import type { ts } from "ts-morph";
import type { ErrorName } from "../diagnostics/codes";
import type { ImportResolver } from "./imports";

/** What every step of reading needs. */
export interface Reader {
  readonly checker: ts.TypeChecker;
  readonly imports: ImportResolver;
  /** What the class being read makes of its superclasses' type parameters. */
  readonly typeArguments?: ReadonlyMap<ts.Symbol, ts.Type>;
  readonly report: (error: ErrorName, at: ts.Node, message: string, fix: string) => void;
}

export function reportPrivate(
  reader: Reader,
  at: ts.Node,
  name: string,
  needed: string = "protected or public",
): void {
  const message = `Generated code needs "${name}", which is hidden from it.`;
  reader.report("privateMember", at, message, `Make it ${needed}.`);
}

export function reportNotExported(reader: Reader, at: ts.Node, name: string): void {
  reader.report(
    "notExported",
    at,
    `Generated code needs "${name}", which it cannot import.`,
    `Export "${name}" from the top level of its module or, in a package, from the entry point.`,
  );
}
