/**
 * Field decorators. They record, per class, which fields hold child nodes and which the compiler
 * may treat as constants. Both decorator modes write to the class's `Symbol.metadata` object.
 */

export interface FieldInfo {
  readonly name: string;
  readonly role: "child" | "children" | "final";
  /** How many levels of arrays inside the field are constant too. */
  readonly dimensions: number;
  /** Any value that the field has had is still right, if less informed. */
  readonly isMonotonic: boolean;
}

/** Fits standard and experimental decorators. */
export type FieldDecorator = (
  target: object | undefined,
  context: string | symbol | ClassFieldDecoratorContext,
) => void;

/** With experimental decorators, it also fits a parameter property of a constructor. */
export type ChildDecorator = FieldDecorator &
  ((target: object, key: undefined, parameterIndex: number) => void);

/** Its decorator is told only its place in the constructor. Generated code supplies the name. */
class ParameterField implements FieldInfo {
  readonly isMonotonic: boolean = false;
  knownName: string | undefined = undefined;

  constructor(
    readonly owner: { readonly name: string },
    readonly index: number,
    readonly role: FieldInfo["role"],
    readonly dimensions: number,
  ) {}

  get name(): string {
    if (this.knownName !== undefined) return this.knownName;
    throw new TypeError(
      `Parameter ${this.index + 1} of ${this.owner.name} is a child that the generator has not seen. ` +
        "Give it a modifier such as private, export the class, and run perigord generate.",
    );
  }
}

// Without this symbol, standard decorators are given no metadata object. Node does not define it.
const METADATA = ((Symbol as { metadata?: symbol }).metadata ??= Symbol.for("Symbol.metadata"));
const FIELDS = Symbol("fields");

type Metadata = { [FIELDS]?: readonly FieldInfo[] };
type Decorated = Record<symbol, Metadata | undefined>;

function ownMetadata(owner: Decorated): Metadata {
  if (!Object.hasOwn(owner, METADATA)) owner[METADATA] = Object.create(owner[METADATA] ?? null);
  return owner[METADATA]!;
}

function fieldDecorator(
  role: FieldInfo["role"],
  dimensions: number,
  isMonotonic: boolean = false,
): FieldDecorator {
  return (target, context) => {
    const isStandard = typeof context === "object";
    const name = isStandard ? context.name : context;
    if (typeof name !== "string" || (isStandard && (context.private || context.static))) {
      throw new TypeError(`Cannot decorate ${String(name)}: use an ordinary instance field.`);
    }
    const metadata = isStandard
      ? (context.metadata as Metadata)
      : ownMetadata(target!.constructor as unknown as Decorated);
    const others = (metadata[FIELDS] ?? []).filter(
      (field) => field instanceof ParameterField || field.name !== name,
    );
    metadata[FIELDS] = [...others, { name, role, dimensions, isMonotonic }];
  };
}

function childDecorator(role: FieldInfo["role"], dimensions: number): ChildDecorator {
  const onField = fieldDecorator(role, dimensions);
  return (target: object | undefined, context?: Parameters<FieldDecorator>[1], index?: number) => {
    if (context !== undefined) return onField(target, context);
    const metadata = ownMetadata(target as Decorated);
    const fields = metadata[FIELDS] ?? [];
    const added = new ParameterField(target as () => void, index!, role, dimensions);
    // Parameters are decorated from right to left.
    const next = fields.findIndex(
      (each) => each instanceof ParameterField && each.owner === target,
    );
    metadata[FIELDS] = fields.toSpliced(next < 0 ? fields.length : next, 0, added);
  };
}

/** For generated code: the names of a class's parameter properties, by their places. */
export function nameChildParameters(owner: object, names: Record<number, string>): void {
  for (const field of (owner as Decorated)[METADATA]?.[FIELDS] ?? []) {
    if (field instanceof ParameterField && field.owner === owner) {
      field.knownName = names[field.index];
    }
  }
}

/** The field holds a child node, or nothing. Change it only through `replace` or `insert`. */
export const Child: ChildDecorator = childDecorator("child", 0);

/** The field holds an array of child nodes. */
export const Children: ChildDecorator = childDecorator("children", 1);

export interface FinalOptions {
  readonly dimensions?: number;
  readonly monotonic?: boolean;
}

/**
 * The compiler takes the field's present value for a constant. Compiled code may go on seeing the
 * old value after a change, so that must be harmless or be guarded by an assumption. With
 * `{ dimensions: 1 }` the elements of an array are constants too.
 *
 * Baseline code outlives such changes, so it reads the field each time, unless that is `readonly`
 * or `{ monotonic: true }`: a record of the cases met so far, of which any earlier value is right.
 */
export function CompilationFinal(options: FinalOptions): FieldDecorator;
export function CompilationFinal(...field: Parameters<FieldDecorator>): void;
export function CompilationFinal(
  first: object | undefined,
  context?: Parameters<FieldDecorator>[1],
): FieldDecorator | void {
  if (context !== undefined) return fieldDecorator("final", 0)(first, context);
  const { dimensions = 0, monotonic } = first as FinalOptions;
  return fieldDecorator("final", dimensions, monotonic);
}

const NO_FIELDS: readonly FieldInfo[] = [];
/** Adoption asks this of every node, and loads from so many classes miss all of V8's caches. */
const FIELDS_BY_CLASS = new WeakMap<object, readonly FieldInfo[]>();

/** The decorated fields of an object's class, those of superclasses first. */
export function decoratedFields(object: object): readonly FieldInfo[] {
  const type = object.constructor as unknown as Decorated | undefined;
  if (typeof type !== "function") return NO_FIELDS;
  let fields = FIELDS_BY_CLASS.get(type);
  if (fields === undefined)
    FIELDS_BY_CLASS.set(type, (fields = (type as Decorated)[METADATA]?.[FIELDS] ?? NO_FIELDS));
  return fields;
}

/** Short for `@CompilationFinal({ monotonic: true })`. */
export const Monotonic: FieldDecorator = fieldDecorator("final", 0, true);
