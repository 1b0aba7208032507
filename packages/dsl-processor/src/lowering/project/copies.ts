/**
 * Writes a copy of the text of each function that has IR. A compiler or a bundler does to the copy
 * what it does to the function, so the two can be compared as the program runs: see `StoredCopies`.
 * What a function takes from its module becomes a parameter of its copy:
 *
 *     twice(x: int) { return addExact(x, x); }
 *     ($outer0) => function (x: int) { return $outer0(x, x); }
 */
import { ts } from "ts-morph";
import type { NameNode } from "../constructs/context";
import type { Known } from "../source/constants";
import {
  constructorOf,
  definitionOf,
  forEachValueNode,
  hasModifier,
  isReference,
  isStatic,
  plainName,
  superclassOf,
  Unsupported,
} from "../source/syntax";
import type { References, UnitNode } from "./references";
import type { Units } from "./units";

const quote = JSON.stringify;

/** The name of a parameter, which no author's variable is likely to have. */
const parameterName = (index: number): string => `$outer${index}`;

/** A mention of something that is declared outside the function, and is no global. */
interface Mention {
  readonly node: ts.Node;
  readonly index: number;
  readonly constant: Known | undefined;
}

/** It mentions the function around it, which terser would otherwise inline and optimize less. */
const canaryIn = (outer: string): string => `function (probe) {
      const unlikelyName = probe();
      if ($never) probe(unlikelyName);
      return [unlikelyName, unlikelyName, ${outer}];
    }`;

export class Copies {
  private readonly entries: string[] = [];

  constructor(
    private readonly units: Units,
    private readonly useBinding: (name: string) => void,
  ) {}

  add(key: string, node: UnitNode, references: References): void {
    const isGenerated = /\.gen\.ts$/.test(node.getSourceFile().fileName);
    if (isGenerated || (ts.isClassLike(node) && !this.isPlain(node))) return;
    const parts = partsOf(node);
    const outer = new Map<unknown, string>();
    const mentions = this.mentionsIn(node, parts, references, outer);
    const parameters = Array.from(outer.keys(), (_, index) => parameterName(index)).join(", ");
    const variant = (inlinesConstants: boolean): string => {
      const texts = parts.map((part) => textOf(part, mentions, inlinesConstants));
      return `(${parameters}) => ${assemble(node, texts)}`;
    };
    const hasConstants = mentions.some(({ constant }) => constant !== undefined);
    const variants = hasConstants ? [variant(false), variant(true)] : [variant(false)];
    this.entries.push(
      `${quote(key)}: [[${[...outer.values()].join(", ")}], ${variants.join(", ")}]`,
    );
  }

  /** The text is not indented anew, since that would change its template literals. */
  write(name: string): string {
    return `const $never = false;

/** The text that the IR was made from. It never runs: it shows whether a bundle has been edited. */
function ${name}() {
  return {
    canary: ${canaryIn(name)},
    functions: {
${this.entries.map((entry) => `      ${entry},\n`).join("")}    },
  };
}
`;
  }

  /** Whether compilers leave the constructor as they would in a class with nothing else in it. */
  private isPlain(owner: ts.ClassLikeDeclaration): boolean {
    const { experimentalDecorators } = this.units.source.program.getCompilerOptions();
    const isPlain = (node: ts.Node): boolean => {
      const isDecorated = ts.canHaveDecorators(node) && ts.getDecorators(node) !== undefined;
      return !isDecorated || (!!experimentalDecorators && !ts.isPropertyDeclaration(node));
    };
    const hasPrivateName = owner.members.some(({ name }) => name && ts.isPrivateIdentifier(name));
    const parameters = constructorOf(owner)?.parameters ?? [];
    return (
      !hasPrivateName &&
      [owner, ...owner.members].every(isPlain) &&
      parameters.every((each) => ts.getDecorators(each) === undefined)
    );
  }

  /** Adds what they mention to `outer`, each as the text of a `StoredOuterName`. */
  private mentionsIn(
    unit: UnitNode,
    parts: readonly ts.Node[],
    references: References,
    outer: Map<unknown, string>,
  ): Mention[] {
    const { source, constants } = this.units;
    const mentions: Mention[] = [];
    const visit = (identifier: ts.Node): void => {
      if (!ts.isIdentifier(identifier) || !isReference(identifier)) return;
      const declaration = source.symbolAt(identifier)?.declarations?.[0];
      const isInside = ts.findAncestor(declaration?.parent, (each) => each === unit) !== undefined;
      if (declaration === undefined || !source.isOwn(declaration) || isInside) return;
      let name: NameNode = identifier;
      while (
        ts.isPropertyAccessExpression(name.parent) &&
        references.isQualifiedName(name.parent)
      ) {
        name = name.parent;
      }
      const identity = source.declarationOf(name) ?? name.getText();
      const constant = constants.ofName(name);
      if (!outer.has(identity)) outer.set(identity, this.describe(name, constant));
      mentions.push({ node: name, index: [...outer.keys()].indexOf(identity), constant });
    };
    for (const part of parts) {
      visit(part);
      forEachValueNode(part, visit);
    }
    return mentions.sort((a, b) => a.node.getStart() - b.node.getStart());
  }

  private describe(name: NameNode, constant: Known | undefined): string {
    const { source } = this.units;
    const declaration = source.declarationOf(name) as ts.NamedDeclaration | undefined;
    const imported = source.symbolAt(name)?.declarations?.find(ts.isImportSpecifier)?.propertyName;
    const spellings = [ts.isIdentifier(name) ? name : name.name, imported, declaration?.name];
    const names = new Set(spellings.flatMap((each) => plainName(each) ?? []));
    const binding = this.bindingOf(name, declaration);
    const isHelper = binding === undefined && declaration && definitionOf(declaration);
    const fields = [
      `names: ${quote([...names].join(" "))}`,
      ...(binding === undefined ? [] : [`binding: ${quote(binding)}`]),
      ...(constant === undefined ? [] : [`value: ${literal(constant)}`]),
      ...(isHelper ? ["isHelper: true"] : []),
    ];
    return `{ ${fields.join(", ")} }`;
  }

  private bindingOf(name: NameNode, declaration: ts.Declaration | undefined): string | undefined {
    // A `const enum` may not exist at run time.
    const isErased =
      declaration &&
      ts.isEnumMember(declaration) &&
      hasModifier(declaration.parent, ts.ModifierFlags.Const);
    if (isErased) return undefined;
    try {
      const { bindings } = this.units;
      const binding = bindings.ofName(name);
      if (binding === undefined) return undefined;
      const link = bindings.link(binding, ts.isIdentifier(name) ? name.text : name.name.text);
      this.useBinding(link.name);
      return link.name;
    } catch (error) {
      if (error instanceof Unsupported) return undefined;
      throw error;
    }
  }
}

/** What is copied: a function's parameters and body, or a class's constructor and fields. */
function partsOf(node: UnitNode): ts.Node[] {
  if (!ts.isClassLike(node)) return [...node.parameters, node.body];
  const isErased = (member: ts.Node): boolean =>
    hasModifier(member, ts.ModifierFlags.Ambient | ts.ModifierFlags.Abstract);
  return node.members.filter(
    (member) =>
      (member as ts.Node) === constructorOf(node) ||
      (ts.isPropertyDeclaration(member) && !isStatic(member) && !isErased(member)),
  );
}

function assemble(node: UnitNode, parts: string[]): string {
  if (ts.isClassLike(node)) {
    return `class ${superclassOf(node) ? "extends Object " : ""}{ ${parts.join(";\n")} }`;
  }
  const [parameters, body] = [`(${parts.slice(0, -1).join(", ")})`, parts.at(-1)];
  if (ts.isArrowFunction(node)) return `${parameters} => ${body}`;
  if (!/\bsuper\b/.test(parts.join())) return `function ${parameters} ${body}`;
  return `class { m${parameters} ${body} }.prototype.m`;
}

function textOf(part: ts.Node, mentions: readonly Mention[], inlinesConstants: boolean): string {
  const { text } = part.getSourceFile();
  let copy = "";
  let position = part.getStart();
  for (const { node, index, constant } of mentions) {
    if (node.getStart() < position || node.end > part.end) continue;
    const key = ts.isShorthandPropertyAssignment(node.parent) ? `${node.getText()}: ` : "";
    const value = inlinesConstants && constant ? `(${literal(constant)})` : parameterName(index);
    copy += text.slice(position, node.getStart()) + key + value;
    position = node.end;
  }
  return (copy + text.slice(position, part.end)).replace(/\r\n/g, "\n");
}

function literal({ value }: Known): string {
  if (typeof value === "string") return quote(value);
  return typeof value === "bigint" ? `${value}n` : Object.is(value, -0) ? "-0" : String(value);
}
