/**
 * Fields: which JavaScript property holds the value of each guest key.
 *
 * A context that runs one program after another meets ever new keys, and cannot tell which are still
 * in use. So only its first few thousand fields are permanent. A later field has a lease, and when
 * there are too many of those, all their leases end and the table forgets them. That is safe because
 * such a field's name spells its key: a new field for the key finds the values that the old one
 * stored. A site that outlives a lease asks for the field again, which makes it permanent.
 */
import { reserveStack } from "../errors/stack-reserve";
import { Assumption } from "../speculation/assumption";
import { NeverInline } from "../speculation/directives";
import type { DynamicObject } from "./dynamic-object";
import type { Shape } from "./shape";

/** The name of the JavaScript property that holds a guest property. */
export type FieldName = `$${number}`;

/** A `@ValueType` that holds one number, as a language's floats may. */
export type NumberBox = new (value: number) => { readonly value: number };

const PERMANENT_FIELDS = 4096;
const LEASED_FIELDS = 2048;
const LONGEST_SPELLED_KEY = 200;

/**
 * A name stands for one key in the whole process. The first keys, such as those of a language's
 * libraries, keep theirs in every family, so that a new context finds V8's hidden classes made.
 */
const SHARED_NAMES: Readonly<Record<Content, Map<string, FieldName>>> = {
  value: new Map(),
  number: new Map(),
  reading: new Map(),
};
const SHARED_TEXTS = new Map<string, string>();
const MAX_SHARED_NAMES = 2000;
const LONGEST_SHARED_KEY = 40;
let nameCount = 0;

/** A "reading" is kept in the stand-in for a host's object, where no guest key must find it. */
type Content = "value" | "number" | "reading";

/** Passing a name through an object interns it, which V8's property caches need. */
export function internalize(name: string): string {
  const names: Record<string, true> = Object.create(null);
  names[name] = true;
  return Object.keys(names)[0];
}

function intern(digits: string): FieldName {
  return internalize(`$${digits}`) as FieldName;
}

/** Whether a string has the form of a `FieldName`, and so holds no guest text. */
export function isFieldName(name: string): name is FieldName {
  return /^\$\d+$/.test(name);
}

export function unusedName(): FieldName {
  return intern(`${++nameCount}`);
}

function countedName(key: string, holds: Content): FieldName {
  const names = SHARED_NAMES[holds];
  const mayShare = key.length <= LONGEST_SHARED_KEY;
  const shared = mayShare ? names.get(key) : undefined;
  if (shared !== undefined) return shared;
  const name = unusedName();
  if (mayShare && names.size < MAX_SHARED_NAMES) names.set(internalize(key), name);
  return name;
}

/** Every context makes a field for each key of its libraries, and they can share these texts too. */
function describeStability(key: string): string {
  const known = SHARED_TEXTS.get(key);
  if (known !== undefined) return known;
  const text = `no property ${key} is replaced`;
  if (SHARED_NAMES.value.has(key)) SHARED_TEXTS.set(key, text);
  return text;
}

/** Each character in octal, after a 9. No counted name starts with a 0. */
function spelledName(key: string, holds: Content): FieldName {
  const characters = key.split("").map((each) => `9${each.charCodeAt(0).toString(8)}`);
  return intern(`0${holds === "value" ? 0 : 1}${characters.join("")}`);
}

/** Where the property with one key is kept. An object has a value under at most one of the names. */
export class Field {
  readonly name: FieldName;
  /** Holds the number of a box, in a family that has boxes. */
  readonly numberName: FieldName | undefined;
  /** Holds while no object has lost a value under this key. Those of constants are then constants. */
  readonly neverReplaced: Assumption;
  /** While it holds, an object without the field is without the property. */
  readonly neverInDictionary = new Assumption("a key is in no dictionary");
  neverUsed: Assumption | undefined = undefined;
  /** For as long as the field may be forgotten: the shapes that add it to their parent's. */
  addedBy: Shape[] | undefined;

  /** A `lease` holds until the field is forgotten. */
  constructor(
    readonly key: string,
    private readonly numberBox: NumberBox | undefined,
    readonly lease: Assumption | undefined,
    holds: Content = "value",
  ) {
    const nameOf = lease === undefined ? countedName : spelledName;
    this.name = nameOf(key, holds);
    this.numberName = numberBox !== undefined ? nameOf(key, "number") : undefined;
    this.neverReplaced = new Assumption(describeStability(key));
    this.addedBy = lease && [];
  }

  isForgotten(): boolean {
    return this.lease !== undefined && !this.lease.isValid();
  }

  makePermanent(): void {
    this.addedBy = undefined;
  }

  readFrom<V>(object: DynamicObject<V>): V | undefined {
    const value = object[this.name] as V | undefined;
    if (value !== undefined || this.numberName === undefined) return value;
    const number = object[this.numberName] as number | undefined;
    return number === undefined ? undefined : (new this.numberBox!(number) as V);
  }
}

/** The fields of one family of shapes, by key. */
@NeverInline
export class FieldTable {
  private readonly fields = new Map<string, Field>();
  private leased: Field[] = [];
  private hasHadDictionaries = false;

  constructor(private readonly numberBox: NumberBox | undefined) {}

  /** It may have been forgotten. To read an object's property, ask `Shape.findField`. */
  find(key: string): Field | undefined {
    return this.fields.get(key);
  }

  findOrAdd(key: string): Field {
    return this.fields.get(key) ?? this.add(key);
  }

  noteInDictionary(key: string): void {
    this.hasHadDictionaries = true;
    const field = this.fields.get(key);
    field?.neverInDictionary.invalidate();
    field?.neverUsed?.invalidate();
  }

  private add(key: string): Field {
    if (this.leased.length >= LEASED_FIELDS) this.endLeases();
    const isLeased = this.fields.size >= PERMANENT_FIELDS && key.length <= LONGEST_SPELLED_KEY;
    const lease = isLeased ? new Assumption("a key is remembered") : undefined;
    const field = new Field(key, this.numberBox, lease);
    if (this.hasHadDictionaries) field.neverInDictionary.invalidate();
    if (isLeased) this.leased.push(field);
    this.fields.set(key, field);
    return field;
  }

  private endLeases(): void {
    reserveStack();
    for (const field of this.leased) {
      if (field.addedBy === undefined) continue;
      // Stores will tell the key's next field, so nothing may rely on this one.
      field.lease!.invalidate();
      field.neverReplaced.invalidate();
      field.neverInDictionary.invalidate();
      for (const shape of field.addedBy) shape.detach();
      field.addedBy = undefined;
      this.fields.delete(field.key);
    }
    this.leased = [];
  }
}
