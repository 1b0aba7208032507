/**
 * The methods of a class, with single inheritance. A table remembers what each name has resolved to,
 * under an assumption that the tables of one hierarchy share for that name. Defining a method breaks
 * the assumption only if a look-up of the name has come by that very table. Making a class thus
 * discards no code, and neither does changing another method.
 */
import { Assumption, countObject, Leaf, NeverInline } from "perigord/runtime";

/** A method that changes more often than this is no longer worth compiling into its callers. */
const MAX_CACHED_CHANGES = 3;

/** The state of one name in one hierarchy. */
export class Version {
  readonly isCurrent: Assumption;

  constructor(
    name: string,
    readonly changes: number,
  ) {
    this.isCurrent = new Assumption(`the method ${name} is unchanged`);
  }

  isWorthCaching(): boolean {
    return this.changes <= MAX_CACHED_CHANGES;
  }
}

export class Resolution<V> {
  constructor(
    readonly method: V | undefined,
    readonly version: Version,
  ) {}
}

/** Extend it with the language's class of classes. */
@NeverInline
export class MethodTable<V> {
  private readonly own = new Map<string, V>();
  /** It also has every name that a subclass has looked for here. */
  private readonly resolved = new Map<string, Resolution<V>>();
  private readonly versions: Map<string, Version>;

  constructor(
    readonly name: string,
    readonly parent?: MethodTable<V>,
  ) {
    this.versions = parent?.versions ?? new Map();
    countObject();
  }

  toString(): string {
    return `<class ${this.name}>`;
  }

  /** Adds or replaces a method. Call sites see the change at once. */
  define(name: string, method: V): void {
    const version = this.resolved.get(name)?.version;
    if (version?.isCurrent.isValid()) {
      const next = new Version(name, version.changes + 1);
      version.isCurrent.invalidate();
      this.versions.set(name, next);
    }
    this.own.set(name, method);
  }

  /** The method of this table or of its nearest ancestor. Nodes go through a `MethodCache`. */
  @Leaf
  lookUp(name: string): V | undefined {
    return this.resolve(name).method;
  }

  /** For `MethodCache`. */
  resolve(name: string): Resolution<V> {
    const known = this.resolved.get(name);
    if (known !== undefined && known.version.isCurrent.isValid()) return known;
    const own = this.own.get(name);
    const resolution =
      own === undefined && this.parent !== undefined
        ? this.parent.resolve(name)
        : new Resolution(own, this.versionOf(name));
    this.resolved.set(name, resolution);
    return resolution;
  }

  private versionOf(name: string): Version {
    let version = this.versions.get(name);
    if (version === undefined) this.versions.set(name, (version = new Version(name, 0)));
    return version;
  }
}
