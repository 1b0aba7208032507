/**
 * A piece of TypeScript that can be moved to another file. What it needs from its surroundings is
 * kept symbolic, and gets a name only when the piece is written.
 */
export type Code = readonly CodePart[];
export type CodePart = string | Import | ParameterUse | FixedName;

export interface Import {
  readonly kind: "import";
  /** The absolute path of a source file, or a package's specifier. */
  readonly from: string;
  /** The exported name, or `*` for the whole module. */
  readonly exported: string;
  readonly preferredName: string;
  readonly isValue: boolean;
}

/** A parameter of the specialization, or in a type test the tested value. */
export interface ParameterUse {
  readonly kind: "parameter";
  readonly index: number;
}

/** A global, or a name that the piece itself binds. Nothing generated may take that name. */
export interface FixedName {
  readonly kind: "fixed";
  readonly name: string;
}

/** The specifier through which generated code imports Perigord. */
export const FRAMEWORK = "perigord";
export const DSL_SUPPORT = "perigord/dsl/support";
export const RUNTIME_INTERNALS = "perigord/runtime/internal";

export function code(strings: TemplateStringsArray, ...parts: (Code | CodePart)[]): Code {
  return strings.flatMap((text, index) => [text, parts[index] ?? []].flat());
}

export function joinCode(pieces: readonly Code[], separator: string): Code {
  return pieces.flatMap((piece, index) => (index === 0 ? piece : [separator, ...piece]));
}

export function parameterUse(index: number): ParameterUse {
  return { kind: "parameter", index };
}

export function parametersUsedBy(piece: Code): number[] {
  return piece.flatMap((part) =>
    typeof part === "object" && part.kind === "parameter" ? [part.index] : [],
  );
}

/** The same piece for use as a type, which needs no import at run time. */
export function asType(piece: Code): Code {
  return piece.map((part) =>
    typeof part === "object" && part.kind === "import" ? { ...part, isValue: false } : part,
  );
}

export function arrayOf(element: Code): Code {
  const isCompound = element.some((part) => typeof part === "string" && /\||readonly/.test(part));
  return isCompound ? code`(${element})[]` : code`${element}[]`;
}

export function isIdentifierName(text: string): boolean {
  return /^[\p{ID_Start}$_][\p{ID_Continue}$]*$/u.test(text);
}
