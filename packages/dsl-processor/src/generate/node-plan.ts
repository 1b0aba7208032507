import { FRAMEWORK } from "../model/code";
import { specializationsUseFrame } from "../model/frames";
import type { NodeModel, Specialization } from "../model/node";
import { cachesOf, entryLimit, operandsOf } from "../model/specializations";
import { allocateStateBits, type StateBits } from "../model/state-bits";
import type { Scope } from "./scope";

/** What the generated classes of one node are called, and how they keep its state. */
export class NodePlan {
  /** The specializations, then the fallback. */
  readonly cases: readonly Specialization[];
  readonly bits: ReadonlyMap<Specialization, StateBits>;
  readonly operandNames: readonly string[];
  readonly passesFrame: boolean;
  readonly needsPolymorphic: boolean;
  /** Whether operands can be of types that no case takes. */
  readonly canMissByType: boolean;

  constructor(
    readonly node: NodeModel,
    readonly scope: Scope,
  ) {
    this.cases = [...node.specializations, ...node.fallbacks];
    this.bits = allocateStateBits(node);
    const names = node.operands.map(({ name }) => name);
    this.operandNames = names.map((name, index) =>
      scope.name("operand", names.indexOf(name) === index ? name : `${name}$${index}`),
    );
    this.passesFrame = specializationsUseFrame(node);
    this.needsPolymorphic =
      node.fallbacks.length > 0 || this.cases.length > 1 || entryLimit(this.cases[0]) > 1;
    this.canMissByType =
      node.fallbacks.length === 0 &&
      this.cases.every((each) => operandsOf(each).some(({ sources }) => sources.length > 0));
  }

  /** The name of one of the node's exports, such as `AddNodeGen`. */
  exportName(suffix: string): string {
    return this.scope.name(`export of ${this.node.name}`, `${this.node.name}${suffix}`);
  }

  /** The head of a generated class, with the type parameters of the author's. */
  classHead(suffix: string, superclass?: string): string {
    const head = `export class ${this.exportName(suffix)}${this.scope.render(this.node.typeParameters)}`;
    return superclass === undefined ? head : `${head} extends ${superclass}`;
  }

  withTypeArguments(name: string): string {
    return name + this.scope.render(this.node.typeArguments);
  }

  get states(): string {
    return this.exportName("States");
  }

  entryType({ name }: Specialization): string {
    return this.withTypeArguments(this.exportName(`_${name}_Entry`));
  }

  entriesField({ name }: Specialization): string {
    return `$${name}Entries`;
  }

  framework(name: string): string {
    return this.scope.importValue(FRAMEWORK, name);
  }

  /** A name for a local that the generator makes up. */
  local(wanted: string): string {
    return this.scope.name("local", wanted);
  }
}

/** The names of the node's own assumptions that a specialization relies on. */
export function nodeAssumptionsOf({ assumptions, parameters }: Specialization): string[] {
  const names = assumptions.map(({ value }) => value);
  return names.filter((name) => !parameters.some((parameter) => parameter.name === name));
}

export function cachedAssumptionsOf(specialization: Specialization): ReturnType<typeof cachesOf> {
  const names = specialization.assumptions.map(({ value }) => value);
  return cachesOf(specialization).filter(({ name }) => names.includes(name));
}

export function holdsNodes(specialization: Specialization): boolean {
  return cachesOf(specialization).some(({ holds }) => holds === "node" || holds === "nodes");
}

export function mask(bits: number): string {
  return `0x${bits.toString(16)}`;
}
