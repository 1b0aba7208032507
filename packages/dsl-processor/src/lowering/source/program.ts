import { ts } from "ts-morph";
import { holderOf, isFunctionNode, unwrap } from "./syntax";

/** A file that tells where the runtime is, be it as source or as declarations. */
const RUNTIME_LANDMARK = /^(.*\/)runtime(\/(?:src\/)?)nodes\/node(?:\.d)?\.ts$/;

export type Mark =
  | "NeverInline"
  | "Suspendable"
  | "Leaf"
  | "Inline"
  | "ExplodeLoop"
  | "ValueType"
  | "Child"
  | "Children";

/** The program being lowered: what its names refer to, and which of them are the framework's. */
export class SourceProgram {
  readonly checker: ts.TypeChecker;
  private readonly ownFiles: ReadonlySet<ts.SourceFile>;
  private readonly frameworkFolders: string[] = [];
  private readonly symbols = new Map<ts.Node, ts.Symbol | undefined>();
  private readonly ancestry = new Map<ts.Node, ReadonlySet<ts.Declaration>>();

  constructor(
    readonly program: ts.Program,
    readonly files: readonly ts.SourceFile[],
    /** Whether the project is Perigord's runtime, or its standard parts. */
    readonly isFramework: boolean,
  ) {
    this.checker = program.getTypeChecker();
    this.ownFiles = new Set(files);
    for (const file of program.getSourceFiles()) {
      const match = RUNTIME_LANDMARK.exec(file.fileName);
      if (match === null) continue;
      this.frameworkFolders.push(...["runtime", "dsl"].map((name) => match[1] + name + match[2]));
    }
  }

  isOwn(node: ts.Node): boolean {
    return this.ownFiles.has(node.getSourceFile());
  }

  /** Whether the node is part of TypeScript's declarations of JavaScript itself. */
  isBuiltIn(node: ts.Node): boolean {
    return this.program.isSourceFileDefaultLibrary(node.getSourceFile());
  }

  /** The symbol of a name as its own file sees it, which may be an import. */
  symbolAt(node: ts.Node): ts.Symbol | undefined {
    if (this.symbols.has(node)) return this.symbols.get(node);
    const { parent } = node;
    const symbol =
      ts.isShorthandPropertyAssignment(parent) && parent.name === node
        ? this.checker.getShorthandAssignmentValueSymbol(parent)
        : this.checker.getSymbolAtLocation(node);
    this.symbols.set(node, symbol);
    return symbol;
  }

  resolve(symbol: ts.Symbol): ts.Symbol {
    return symbol.flags & ts.SymbolFlags.Alias ? this.checker.getAliasedSymbol(symbol) : symbol;
  }

  /** Where the value of a symbol is declared, through imports and past overload signatures. */
  declarationOfSymbol(symbol: ts.Symbol): ts.Declaration | undefined {
    const { flags, declarations, valueDeclaration } = this.resolve(symbol);
    const body = flags & ts.SymbolFlags.Function ? declarations?.find(isFunctionNode) : undefined;
    return body ?? valueDeclaration;
  }

  declarationOf(node: ts.Node): ts.Declaration | undefined {
    const symbol = this.symbolAt(node);
    return symbol && this.declarationOfSymbol(symbol);
  }

  /** The name under which the framework declares this, if it does. */
  frameworkName(declaration: ts.Node | undefined): string | undefined {
    if (declaration === undefined) return undefined;
    const { fileName } = declaration.getSourceFile();
    if (!this.frameworkFolders.some((folder) => fileName.startsWith(folder))) return undefined;
    const { name } = declaration as ts.NamedDeclaration;
    return name && ts.isIdentifier(name) ? name.text : undefined;
  }

  /** The framework's name for the function that the expression calls, or is. */
  frameworkCallee(expression: ts.Expression): string | undefined {
    const node = unwrap(expression);
    const callee = ts.isCallExpression(node) ? unwrap(node.expression) : node;
    const isName = ts.isIdentifier(
      ts.isPropertyAccessExpression(callee) ? callee.expression : callee,
    );
    return isName ? this.frameworkName(this.declarationOf(callee)) : undefined;
  }

  /** By a decorator, or for a free function by a tag in its doc comment. */
  isMarked(node: ts.Node, mark: Mark): boolean {
    if (ts.canHaveDecorators(node)) {
      return decoratorsOf(node).some(({ expression }) => this.frameworkCallee(expression) === mark);
    }
    const holder = holderOf(node);
    const overloads = ts.isFunctionDeclaration(node) && node.name && this.symbolAt(node.name);
    return ((overloads && overloads.declarations) || [holder]).some((declaration) =>
      ts.getJSDocTags(declaration).some((tag) => tag.tagName.text === mark),
    );
  }

  /** A decorator that is not the framework's may put something else in its target's place. */
  foreignDecorator(node: ts.Node): ts.Decorator | undefined {
    return decoratorsOf(node).find(({ expression }) => !this.frameworkCallee(expression));
  }

  /** The declarations of a class and of all that it extends. */
  ancestorsOf(declaration: ts.Declaration): ReadonlySet<ts.Declaration> {
    const known = this.ancestry.get(declaration);
    if (known !== undefined) return known;
    const ancestors = new Set([declaration]);
    this.ancestry.set(declaration, ancestors);
    if (!ts.isClassLike(declaration) || declaration.heritageClauses === undefined) return ancestors;
    const { symbol } = this.checker.getTypeAtLocation(declaration);
    const type = symbol && this.checker.getDeclaredTypeOfSymbol(symbol);
    const bases = type?.isClassOrInterface() ? this.checker.getBaseTypes(type) : [];
    for (const base of bases.flatMap((each) => (each.isIntersection() ? each.types : [each]))) {
      const parent = base.getSymbol()?.valueDeclaration;
      for (const ancestor of parent ? this.ancestorsOf(parent) : []) ancestors.add(ancestor);
    }
    return ancestors;
  }

  extendsFrameworkClass(declaration: ts.Declaration, name: "Node" | "Frame" | "Language"): boolean {
    return [...this.ancestorsOf(declaration)].some((each) => this.frameworkName(each) === name);
  }
}

function decoratorsOf(node: ts.Node): readonly ts.Decorator[] {
  return (ts.canHaveDecorators(node) && ts.getDecorators(node)) || [];
}
