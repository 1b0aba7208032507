/** Writes `ir.gen.ts`. Its shape is the IR package's `StoredModule`. */
import { type IrFunction, Link, printIr, VERSION } from "perigord/ir";
import { ts } from "ts-morph";
import {
  type FieldNode,
  fieldsOf,
  hasModifier,
  holderOf,
  isStatic,
  plainName,
  positionOf,
} from "../source/syntax";
import type { Root } from "./bindings";
import { Copies } from "./copies";
import { fieldOf } from "./lambdas";
import { methodsOf, type Reach } from "./reach";
import type { UnitNode } from "./references";
import type { Units } from "./units";

const quote = JSON.stringify;

export interface ModuleFacts {
  readonly runtimeSpecifier: string;
  readonly capturesFrames: boolean;
  /** All of the project's classes, reached or not. */
  readonly classes: readonly ts.ClassLikeDeclaration[];
  readonly stamp?: { readonly specifier: string; readonly name: string };
}

/** For a bundler's plug-in, which generates as it bundles and so needs no check afterwards. */
export function withoutCopies(irText: string): string {
  return irText.replace(/^ *copies: .*\$copies\(\),\r?$|^const \$never = [^]*/gm, "");
}

export class ModuleWriter {
  private readonly usedBindings = new Set<string>();
  private readonly inner: string[] = [];
  /** The functions that the IR finds by identity, under the keys of their copies. */
  private readonly listed = new Map<string, UnitNode>();

  constructor(
    private readonly units: Units,
    private readonly reach: Reach,
  ) {}

  write({ runtimeSpecifier, capturesFrames, classes, stamp }: ModuleFacts): string {
    const { units, reach } = this;
    const isListed = (owner: ts.ClassLikeDeclaration): boolean =>
      reach.classes.has(owner) && units.bindings.ofDeclaration(owner) !== undefined;
    const classEntries = classes.filter(isListed).map((owner) => this.classEntry(owner));
    const functionEntries: string[] = [];
    const lambdaEntries: string[] = [];
    for (const node of reach.outcomes.keys()) {
      if (ts.isClassLike(node) || ts.isClassElement(node) || fieldOf(node)) continue;
      const code = `code: ${this.code(node)}`;
      if (reach.carried.has(node)) this.addInner(units.carriedLink(node).name, node, code);
      else if (reach.lambdas.has(node)) {
        lambdaEntries.push(
          `{ copy: ${node.getText()}, file: ${quote(units.fileOf(node))}, ${code} }`,
        );
      } else {
        functionEntries.push(`{ ${this.identity(node)}, ${code} }`);
        this.listed.set(this.bindingName(node), node);
      }
    }
    const reopened = classes.flatMap((owner) =>
      isListed(owner) ? [] : this.reopenedFields(owner),
    );
    const namings = classes.filter(isListed).flatMap((owner) => this.childParameters(owner));
    const copies = stamp && this.copies();
    const bindings = [...this.usedBindings].map(
      (name) => [name, units.bindings.all.get(name)!] as const,
    );

    const module = block("{", "}", [
      `capturesFrames: ${capturesFrames}`,
      `reopenedFields: ${quote([...new Set(reopened)])}`,
      `bindings: ${block(
        "{",
        "}",
        bindings.map(([name, it]) => `${key(name)}: (): unknown => ${it.expression}`),
      )}`,
      `classes: ${block("[", "]", classEntries)}`,
      `functions: ${block("[", "]", functionEntries)}`,
      ...(lambdaEntries.length > 0 ? [`lambdas: ${block("[", "]", lambdaEntries)}`] : []),
      `inner: ${block("{", "}", this.inner)}`,
      ...(stamp ? [`copies: $${stamp.name}() ? undefined : $copies()`] : []),
    ]);
    return [
      ...(stamp || lambdaEntries.length > 0
        ? ["// @ts-nocheck -- The copies name types that are not imported here."]
        : []),
      `import { ${namings.length > 0 ? "nameChildParameters, " : ""}registerIr } from ${quote(runtimeSpecifier)};`,
      ...(stamp
        ? [`import { ${stamp.name} as $${stamp.name} } from ${quote(stamp.specifier)};`]
        : []),
      ...importStatements(bindings.map(([, { root }]) => root)),
      "",
      ...namings,
      `registerIr(${block("{", "}", [`version: ${quote(VERSION)}`, `load: () => (${module})`])});`,
      "",
      ...(copies ? [copies] : []),
    ].join("\n");
  }

  private copies(): string {
    const copies = new Copies(this.units, (name) => this.usedBindings.add(name));
    for (const [name, node] of this.listed) {
      const outcome = this.reach.outcomes.get(node);
      if (outcome !== undefined && "ir" in outcome) copies.add(name, node, outcome.references);
    }
    return copies.write("$copies");
  }

  /** The decorator of a parameter is not told its name. */
  private childParameters(owner: ts.ClassLikeDeclaration): string[] {
    const { source, bindings } = this.units;
    const names = fieldsOf(owner)
      .filter(ts.isParameter)
      .filter((each) => source.isMarked(each, "Child") || source.isMarked(each, "Children"))
      .map((each) => `${each.parent.parameters.indexOf(each)}: ${quote(plainName(each.name))}`);
    if (names.length === 0) return [];
    const { expression } = bindings.all.get(this.bindingName(owner))!;
    return [`nameChildParameters(${expression}, { ${names.join(", ")} });`];
  }

  private classEntry(owner: ts.ClassLikeDeclaration): string {
    const { units, reach } = this;
    const fields = fieldsOf(owner).filter(({ name }) => plainName(name) !== undefined);
    const list = (label: string, some: FieldNode[]): string[] =>
      some.length === 0 ? [] : [`${label}: [${some.map((it) => quote(memberKey(it))).join(", ")}]`];
    for (const node of [owner, ...methodsOf(owner)]) {
      this.listed.set(`${this.bindingName(owner)} ${memberKey(node)}`, node);
    }
    const members = [owner, ...methodsOf(owner)]
      .filter((node) => reach.outcomes.has(node) || units.isNeverInline(node))
      .map((node) => `${key(memberKey(node))}: ${this.code(node)}`);
    const lambdas = [...reach.lambdas].flatMap((node) => {
      const field = fieldOf(node);
      if (field?.parent !== owner) return [];
      this.listed.set(`${this.bindingName(owner)} ${memberKey(field)}`, node);
      return `${key(memberKey(field))}: ${this.code(node)}`;
    });
    return block("{", "}", [
      this.identity(owner),
      ...(units.source.isMarked(owner, "ValueType") ? ["isValueType: true"] : []),
      ...list("readonlyFields", fields.filter(isReadonly)),
      ...list(
        "mutableFields",
        fields.filter((field) => !isReadonly(field)),
      ),
      `members: ${block("{", "}", members)}`,
      ...(lambdas.length > 0 ? [`lambdas: ${block("{", "}", lambdas)}`] : []),
    ]);
  }

  private identity(node: UnitNode): string {
    return `binding: ${quote(this.bindingName(node))}, file: ${quote(this.units.fileOf(node))}`;
  }

  private bindingName(node: UnitNode): string {
    const { bindings } = this.units;
    const hint = plainName(holderOf(node).name) ?? "default";
    const { name } = bindings.link(bindings.ofDeclaration(node)!, hint);
    this.usedBindings.add(name);
    return name;
  }

  private code(node: UnitNode): string {
    const outcome = this.reach.outcomes.get(node) ?? this.units.outcomeOf(node);
    if (!("ir" in outcome)) {
      const { reason, deliberate, isLeaf, gives, culprit } = outcome;
      const leaf = (isLeaf ? ", isLeaf: true" : "") + (gives ? `, gives: ${quote(gives)}` : "");
      const where = culprit ? ` (${this.units.fileOf(culprit)}:${positionOf(culprit).line})` : "";
      return `{ reason: ${quote(reason + where)}, deliberate: ${deliberate}${leaf} }`;
    }
    for (const [name, ir] of outcome.references.closures) {
      this.addInner(name, node, `code: ${this.text(ir)}`);
    }
    const text = this.text(outcome.ir);
    return this.units.isSuspendable(node) ? `{ suspendable: ${text} }` : text;
  }

  private addInner(name: string, node: UnitNode, code: string): void {
    this.inner.push(`${key(name)}: { file: ${quote(this.units.fileOf(node))}, ${code} }`);
  }

  private text(ir: IrFunction): string {
    for (const operand of ir.code.flatMap(({ operands }) => operands)) {
      const link = ir.constants[~operand];
      if (link instanceof Link && link.kind === "binding") this.usedBindings.add(link.name);
    }
    const escaped = printIr(ir).replace(/[\\`]|\$(?=\{)/g, "\\$&");
    return `\`${indent(`\n${escaped}`)}\``;
  }

  /** The fields that a class makes mutable, though a superclass has them `readonly`. */
  private reopenedFields(owner: ts.ClassLikeDeclaration): string[] {
    const inherited = [...this.units.source.ancestorsOf(owner)].slice(1).filter(ts.isClassLike);
    const readonly = new Set(inherited.flatMap(fieldsOf).filter(isReadonly).map(memberKey));
    const mutable = fieldsOf(owner).filter((field) => !isReadonly(field));
    return mutable.map(memberKey).filter((name) => readonly.has(name));
  }
}

function isReadonly(field: FieldNode): boolean {
  return hasModifier(field, ts.ModifierFlags.Readonly);
}

function memberKey(node: UnitNode | FieldNode): string {
  if (ts.isClassLike(node)) return "constructor";
  const accessor = ts.isGetAccessor(node) ? "get " : ts.isSetAccessor(node) ? "set " : "";
  return `${isStatic(node) ? "static " : ""}${accessor}${plainName(node.name)}`;
}

function key(name: string): string {
  if (name === "__proto__") return `[${quote(name)}]`;
  return /^[a-z_][\w$]*$/i.test(name) ? name : quote(name);
}

function indent(text: string): string {
  return text.replaceAll("\n", "\n  ");
}

function block(open: string, close: string, items: readonly string[]): string {
  if (items.length === 0) return open + close;
  return `${open}${indent(items.map((item) => `\n${item},`).join(""))}\n${close}`;
}

function importStatements(roots: readonly Root[]): string[] {
  const statements: string[] = [];
  const named = new Map<string, string[]>();
  for (const { specifier, name, local } of new Set(roots)) {
    if (specifier === undefined) continue;
    if (name === "*" || name === "default") {
      statements.push(`import ${name === "*" ? "* as " : ""}${local} from ${quote(specifier)};`);
    } else {
      if (!named.has(specifier)) named.set(specifier, []);
      named.get(specifier)!.push(name === local ? name : `${key(name)} as ${local}`);
    }
  }
  for (const [specifier, names] of named) {
    statements.push(`import { ${names.join(", ")} } from ${quote(specifier)};`);
  }
  return statements;
}
