/** How the generated file reaches the values that IR links to: by import, or as globals. */
import { posix } from "node:path";
import { Link } from "perigord/ir";
import { ts } from "ts-morph";
import type { NameNode } from "../constructs/context";
import type { SourceProgram } from "../source/program";
import { hasModifier, holderOf, plainName, Unsupported } from "../source/syntax";

/** An export of a module, `*` for the module itself, or without a specifier a global. */
export interface Root {
  readonly specifier: string | undefined;
  readonly name: string;
  /** What it is called in the generated file. */
  readonly local: string;
}

/** An expression of the generated file. */
export interface Binding {
  readonly root: Root;
  readonly expression: string;
}

/** These look like globals, and differ from one module or scope to the next. */
const SCOPED_NAMES = new Set(["require", "module", "exports", "__dirname", "__filename", "eval"]);

/** Hands out names that differ from each other, and that are identifiers. */
export class Names {
  private readonly counts = new Map<string, number>();

  unique(hint: string): string {
    const stem = hint.replace(/[^\p{ID_Continue}]+/gu, "_");
    const count = (this.counts.get(stem) ?? 0) + 1;
    this.counts.set(stem, count);
    return count === 1 ? stem : `${stem}$${count}`;
  }
}

export class Bindings {
  /** By the name of their link. */
  readonly all = new Map<string, Binding>();
  private readonly roots = new Map<string, Root>();
  private readonly links = new Map<string, Link>();
  private readonly linkNames = new Names();
  private readonly localNames = new Names();
  private readonly specifiers = new Map<ts.SourceFile, string>();
  private readonly exportNames = new Map<ts.SourceFile, Map<ts.Node, string>>();

  constructor(
    private readonly source: SourceProgram,
    private readonly outputFile: string,
    private readonly specifierFor: (sourceFilePath: string) => string,
  ) {
    this.localNames.unique("registerIr");
  }

  link(binding: Binding, hint: string, mayBeUndefined: boolean = false): Link {
    let link = this.links.get(binding.expression);
    if (link === undefined) {
      link = new Link("binding", this.linkNames.unique(hint) + (mayBeUndefined ? "?" : ""));
      this.links.set(binding.expression, link);
      this.all.set(link.name, binding);
    }
    return link;
  }

  /** The way to a declaration of the project's own, if it is exported. */
  ofDeclaration(node: ts.Node): Binding | undefined {
    const declaration = holderOf(node);
    const name = plainName(declaration.name);
    const container = ts.findAncestor(
      declaration.parent,
      (each) =>
        ts.isSourceFile(each) ||
        ts.isModuleBlock(each) ||
        ts.isModuleDeclaration(each) ||
        ts.isBlock(each),
    )!;
    if (ts.isSourceFile(container)) {
      const exported = this.exportsOf(container).get(declaration);
      if (exported === undefined) return undefined;
      const specifier = this.specifiers.get(container) ?? this.specifierFor(container.fileName);
      this.specifiers.set(container, specifier);
      return this.imported(specifier, exported, name ?? "anonymous");
    }
    const isDotted = ts.isModuleDeclaration(container);
    if (!isDotted && !hasModifier(declaration, ts.ModifierFlags.Export)) return undefined;
    return member(this.ofDeclaration(isDotted ? container : container.parent), name!);
  }

  /** The way to what a name refers to; `undefined` if that is private to its module. */
  ofName(name: NameNode): Binding | undefined {
    const { source } = this;
    const declaration = source.declarationOf(name);
    const isOwn = declaration !== undefined && source.isOwn(declaration);
    const own = isOwn && !ts.isSourceFile(declaration) && this.ofDeclaration(declaration);
    if (own) return own;
    if (ts.isPropertyAccessExpression(name)) {
      return member(this.ofName(name.expression as NameNode), name.name.text);
    }
    const symbol = source.symbolAt(name);
    if (symbol && symbol.flags & ts.SymbolFlags.Alias) return this.ofImport(name, symbol);
    if (isOwn) return undefined;
    const isGlobal = declaration ? !SCOPED_NAMES.has(name.text) : name.text === "globalThis";
    if (!isGlobal) throw new Unsupported(name, `it uses \`${name.text}\``);
    const root = { specifier: undefined, name: name.text, local: name.text };
    return { root, expression: name.text };
  }

  /** Imports it as the author's file does, which works wherever it finally comes from. */
  private ofImport(name: ts.Identifier, alias: ts.Symbol): Binding {
    const clause = alias.declarations![0];
    const statement = ts.findAncestor(clause, ts.isImportDeclaration);
    if (statement === undefined || statement.attributes !== undefined) {
      throw new Unsupported(name, `${name.text} does not come from a plain \`import\``);
    }
    let specifier = (statement.moduleSpecifier as ts.StringLiteral).text;
    if (specifier.startsWith(".")) {
      const path = posix.join(posix.dirname(name.getSourceFile().fileName), specifier);
      specifier = posix.join(".", posix.relative(posix.dirname(this.outputFile), path));
      if (!/^\.\.?(\/|$)/.test(specifier)) specifier = `./${specifier}`;
    }
    if (ts.isImportSpecifier(clause)) {
      return this.imported(specifier, (clause.propertyName ?? clause.name).text, name.text);
    }
    return this.imported(specifier, ts.isNamespaceImport(clause) ? "*" : "default", name.text);
  }

  private imported(specifier: string, name: string, hint: string): Binding {
    const key = `${name} from ${specifier}`;
    let root = this.roots.get(key);
    if (root === undefined) {
      // An import must not hide a global, which another binding may need.
      const isGlobal = this.source.checker.resolveName(
        hint,
        undefined,
        ts.SymbolFlags.Value,
        false,
      );
      root = { specifier, name, local: this.localNames.unique(isGlobal ? `${hint}_` : hint) };
      this.roots.set(key, root);
    }
    return { root, expression: root.local };
  }

  private exportsOf(file: ts.SourceFile): Map<ts.Node, string> {
    const known = this.exportNames.get(file);
    if (known !== undefined) return known;
    const names = new Map<ts.Node, string>();
    this.source.checker.getSymbolAtLocation(file)?.exports?.forEach((symbol) => {
      const isTypeOnly = symbol.declarations?.some(ts.isTypeOnlyImportOrExportDeclaration);
      if (isTypeOnly || symbol.name === "export=") return;
      for (const each of this.source.resolve(symbol).declarations ?? []) {
        if (!names.has(each)) names.set(each, symbol.name);
      }
    });
    this.exportNames.set(file, names);
    return names;
  }
}

export function member(object: Binding | undefined, name: string): Binding | undefined {
  return object && { root: object.root, expression: `${object.expression}.${name}` };
}
