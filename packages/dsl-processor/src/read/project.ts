/** Finds a project's node classes, and reads and checks each. */
import { ts } from "ts-morph";
import { checkNode } from "../check";
import { type Diagnostic, type Report, reportInto } from "../diagnostics/diagnostic";
import { FRAMEWORK } from "../model/code";
import type { NodeModel } from "../model/node";
import { dslDecorators } from "./framework";
import { ImportResolver } from "./imports";
import { readNode } from "./node";
import { ancestryOf, executeMethodsOf, isAbstract, isTypeSystem } from "./node-class";
import type { Reader } from "./reader";
import { isCaseDecorator } from "./specializations";
import { forEachDescendant, locate, moduleSpecifiersOf, sourceOf } from "./syntax";
import { readTypeSystem } from "./type-system";

export interface ProgramView {
  readonly program: ts.Program;
  /** The author's files, in order of their paths. */
  readonly sources: readonly ts.SourceFile[];
  /** Stand-ins for the generated files that the author imports. */
  readonly stubs: readonly ts.SourceFile[];
  /** The sources of installed packages whose nodes can be extended. */
  readonly libraries: readonly ts.SourceFile[];
}

export interface ProjectModel {
  readonly nodes: readonly NodeModel[];
  /** The files that use the DSL's decorators. */
  readonly decoratedFiles: readonly ts.SourceFile[];
  readonly diagnostics: readonly Diagnostic[];
}

export function readProject({ program, sources, stubs, libraries }: ProgramView): ProjectModel {
  const checker = program.getTypeChecker();
  const diagnostics: Diagnostic[] = [];
  const report = reportInto(diagnostics);
  for (const file of sources) checkReadable(program, file, report);
  if (diagnostics.length > 0) return { nodes: [], decoratedFiles: [], diagnostics };

  const imports = new ImportResolver(checker, new Set([...sources, ...stubs]), libraries);
  const readerFor = (report: Report): Reader => ({
    checker,
    imports,
    report: (error, at, message, fix) => report(error, locate(at), message, fix),
  });
  const classes = sources.flatMap(classesOf);
  for (const declaration of classes.filter((each) => isTypeSystem(checker, each))) {
    readTypeSystem(readerFor(report), checker.getTypeAtLocation(declaration).symbol);
  }

  const candidates = classes.filter((declaration) => needsGenerating(checker, declaration));
  const extended = new Set(candidates.flatMap((each) => ancestryOf(checker, each).slice(0, -1)));
  const nodes = new Map<string, NodeModel>();
  for (const declaration of candidates) {
    const found: Diagnostic[] = [];
    const node = readNode(readerFor(reportInto(found)), declaration);
    if (node !== undefined) checkNode(node, reportInto(found), found.length === 0);
    // A base class need not be complete. Its real faults show in the subclasses that inherit them.
    if (!extended.has(declaration)) diagnostics.push(...found);
    if (node === undefined || found.length > 0) continue;
    const other = nodes.get(node.name);
    if (other !== undefined) {
      const message = `Another node class is called ${node.name}, at ${other.at}.`;
      report("nameClash", node.at, message, "Rename one: their factories would have one name.");
    }
    nodes.set(node.name, node);
  }

  const isDecorated = (declaration: ts.ClassDeclaration): boolean =>
    [declaration, ...declaration.members].some((each) => dslDecorators(checker, each).length > 0);
  const decoratedFiles = new Set(classes.filter(isDecorated).map((each) => each.getSourceFile()));
  return { nodes: [...nodes.values()], decoratedFiles: [...decoratedFiles], diagnostics };
}

function classesOf(file: ts.SourceFile): ts.ClassDeclaration[] {
  const classes: ts.ClassDeclaration[] = [];
  forEachDescendant(file, (node) => {
    if (ts.isClassDeclaration(node)) classes.push(node);
  });
  return classes;
}

function needsGenerating(checker: ts.TypeChecker, declaration: ts.ClassDeclaration): boolean {
  const hasCases = ({ members }: ts.ClassLikeDeclaration): boolean =>
    members.some((member) => dslDecorators(checker, member).some(isCaseDecorator));
  if (dslDecorators(checker, declaration).some(({ name }) => name === "NodeTemplate")) return false;
  if (hasCases(declaration)) return true;
  // A subclass that adds no specialization and implements `execute` itself is hand-written.
  return (
    ancestryOf(checker, declaration).some(hasCases) &&
    executeMethodsOf(checker, checker.getTypeAtLocation(declaration)).some((method) =>
      isAbstract(method.declaration),
    )
  );
}

/** Either fault would make the generator quietly miss declarations. */
function checkReadable(program: ts.Program, file: ts.SourceFile, report: Report): void {
  for (const { start, length, messageText } of program.getSyntacticDiagnostics(file)) {
    const message = ts.flattenDiagnosticMessageText(messageText, " ");
    const at = sourceOf(file).section(start, start + length);
    report("syntaxError", at, message, "Correct the syntax.");
  }
  for (const specifier of moduleSpecifiersOf(file)) {
    const isResolved = (): boolean => !!program.getTypeChecker().getSymbolAtLocation(specifier);
    if (specifier.text !== FRAMEWORK || isResolved()) continue;
    const message = `TypeScript cannot find "${FRAMEWORK}".`;
    report("badProject", locate(specifier), message, "Run `npm install`.");
  }
}
