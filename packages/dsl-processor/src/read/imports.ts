/** Finds out how generated code, which is in a file of its own, can name what the author named. */
import { ts } from "ts-morph";
import { type FixedName, FRAMEWORK, type Import } from "../model/code";
import { moduleSpecifiersOf, resolveAlias } from "./syntax";

type Exports = Map<ts.Symbol, string>;

export class ImportResolver {
  private readonly exportsByModule = new Map<ts.Symbol, Exports>();
  /** The packages that the project imports, by specifier. */
  private readonly packages = new Map<string, ts.Symbol>();

  constructor(
    private readonly checker: ts.TypeChecker,
    private readonly ownFiles: ReadonlySet<ts.SourceFile>,
    libraryFiles: readonly ts.SourceFile[],
  ) {
    const specifiers = [...ownFiles, ...libraryFiles].flatMap(moduleSpecifiersOf);
    specifiers.sort((a, b) => Number(b.text === FRAMEWORK) - Number(a.text === FRAMEWORK));
    for (const specifier of specifiers) {
      if (specifier.text.startsWith(".") || this.packages.has(specifier.text)) continue;
      const module = checker.getSymbolAtLocation(specifier);
      if (module && !ownFiles.has(fileOf(module)!)) this.packages.set(specifier.text, module);
    }
  }

  /** `undefined` if nothing that generated code can import exports the symbol. */
  resolve(original: ts.Symbol, isValue: boolean): Import | FixedName | undefined {
    const symbol = resolveAlias(this.checker, original);
    const file = fileOf(symbol);
    if (file === undefined || this.isGlobal(symbol)) return { kind: "fixed", name: original.name };
    const modules = this.ownFiles.has(file) ? [] : [...this.packages];
    const fileModule = this.checker.getSymbolAtLocation(file);
    if (fileModule && (this.ownFiles.has(file) || !file.isDeclarationFile)) {
      modules.push([file.fileName, fileModule]);
    }
    for (const [from, module] of modules) {
      const exported = module === symbol ? "*" : this.exportsOf(module).get(symbol);
      if (exported === undefined) continue;
      return { kind: "import", from, exported, preferredName: localName(original), isValue };
    }
    return undefined;
  }

  private isGlobal(symbol: ts.Symbol): boolean {
    return this.checker.resolveName(symbol.name, undefined, symbol.flags, false) === symbol;
  }

  private exportsOf(module: ts.Symbol): Exports {
    let exports = this.exportsByModule.get(module);
    if (exports !== undefined) return exports;
    this.exportsByModule.set(module, (exports = new Map()));
    const assigned = module.exports?.get(ts.InternalSymbolName.ExportEquals);
    if (assigned !== undefined) exports.set(resolveAlias(this.checker, assigned), "default");
    for (const exported of this.checker.getExportsOfModule(module)) {
      exports.set(resolveAlias(this.checker, exported), exported.name);
    }
    return exports;
  }
}

function fileOf(symbol: ts.Symbol): ts.SourceFile | undefined {
  return symbol.declarations?.[0]?.getSourceFile();
}

/** The symbol of a default export is called "default", whatever its declaration is called. */
function localName(symbol: ts.Symbol): string {
  const name = ts.getNameOfDeclaration(symbol.declarations?.[0]);
  return name !== undefined && ts.isIdentifier(name) ? name.text : "imported";
}
