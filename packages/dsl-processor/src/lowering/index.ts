/**
 * Lowering: from a project's TypeScript to the IR that the partial evaluator runs.
 *
 *     source/      what the syntax, the names and the declared types say
 *     code/        instructions with labels, and their assembly into a function
 *     constructs/  each construct of the language as instructions
 *     project/     which functions are lowered, and the file that holds them
 */
import { posix } from "node:path";
import { type Project, ts } from "ts-morph";
import { Bindings } from "./project/bindings";
import { FrameCapture } from "./project/frame-capture";
import { findGuestCall } from "./project/guest-calls";
import { type ModuleFacts, ModuleWriter } from "./project/module-writer";
import { Reach } from "./project/reach";
import { Survey } from "./project/survey";
import { unitName, Units } from "./project/units";
import { DeclaredTypes } from "./source/declared-types";
import { SourceProgram } from "./source/program";
import { positionOf } from "./source/syntax";

export { withoutCopies } from "./project/module-writer";

export interface LoweringOptions {
  /** The absolute path that the text is meant for. */
  readonly outputFile: string;
  /** How that file imports one of the project's source files. */
  specifierFor(sourceFilePath: string): string;
  /** How it imports `registerIr`. */
  readonly runtimeSpecifier: string;
  /** Lowers all exports too, for the node code of other projects. The framework always is one. */
  readonly isLibrary?: boolean;
  /** The project is part of Perigord, so its IR is trusted, and cannot be stale. */
  readonly isFramework?: boolean;
  /** The export of the project's stamp. With it the IR gets copies of its functions' text. */
  readonly stamp?: ModuleFacts["stamp"];
}

/**
 * A function that node code can reach, and that stays a plain call without `@NeverInline`, or has that
 * mark although it calls the guest.
 */
export interface LoweringNote {
  /** The absolute path and the position, from 1, of what is in the way. */
  readonly file: string;
  readonly line: number;
  readonly column: number;
  readonly name: string;
  readonly reason: string;
  /** Whether it has the mark `@NeverInline`. */
  readonly isMarked: boolean;
}

/** Gives the text of the project's `ir.gen.ts`. */
export function lowerProject(
  project: Project,
  options: LoweringOptions,
): { text: string; notes: LoweringNote[] } {
  const outputFile = options.outputFile.replaceAll("\\", "/");
  const source = readProgram(project, outputFile, options.isFramework ?? false);
  const survey = new Survey(source.files);
  const types = new DeclaredTypes(source, survey.accessorNames);
  const bindings = new Bindings(source, outputFile, (path) => options.specifierFor(path));
  const units = new Units(source, types, bindings, posix.join(outputFile, "../.."));

  const reach = new Reach(units, survey);
  reach.fromNodes();
  const notes = notesOn(reach, source);
  reach.fromPassedFunctions();
  if (options.isLibrary || source.isFramework) reach.fromExports();
  if (!source.isFramework) reach.fromLambdas();

  const text = new ModuleWriter(units, reach).write({
    runtimeSpecifier: options.runtimeSpecifier,
    capturesFrames:
      !source.isFramework && new FrameCapture(source, types).isPossible(survey.holders),
    classes: survey.classes,
    stamp: source.isFramework ? undefined : options.stamp,
  });
  return { text, notes };
}

function readProgram(project: Project, outputFile: string, isFramework: boolean): SourceProgram {
  const program = project.getProgram().compilerObject;
  const files = project
    .getSourceFiles()
    .filter((file) => !file.isDeclarationFile() && !file.isInNodeModules())
    .map((file) => file.getFilePath() as string)
    .filter((path) => path !== outputFile)
    .sort()
    .flatMap((path) => program.getSourceFile(path) ?? []);
  return new SourceProgram(program, files, isFramework);
}

function notesOn({ outcomes }: Reach, source: SourceProgram): LoweringNote[] {
  const notes: LoweringNote[] = [];
  for (const [node, outcome] of outcomes) {
    if ("ir" in outcome) continue;
    const isMarked = source.isMarked(node, "NeverInline") && ts.isFunctionLike(node);
    const culprit = isMarked ? findGuestCall(node, source) : outcome.culprit;
    if (culprit === undefined) continue;
    const reason = isMarked
      ? "it is marked @NeverInline, so the guest that it calls cannot be suspended: mark it @Suspendable"
      : outcome.reason;
    const file = culprit.getSourceFile().fileName;
    notes.push({ file, ...positionOf(culprit), name: unitName(node), reason, isMarked });
  }
  return notes.sort((a, b) => (a.file === b.file ? a.line - b.line : a.file < b.file ? -1 : 1));
}
