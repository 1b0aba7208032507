/* eslint-disable -- The corpus is made of the odd corners that lint rules keep out of real code. */
import { fail, type Log } from "./support";

export interface Sized {
  size: number;
}

export abstract class Shape<T> implements Sized {
  static readonly SIDES: number = 0;
  readonly created: string;
  protected stored = 1;
  unset?: number;

  constructor(
    readonly log: Log,
    public tag: T,
  ) {
    this.created = log(`base sees ${this.describe()}`);
  }

  static make(n: number): number {
    return this.SIDES + n;
  }

  get size(): number {
    return this.log(this.stored);
  }

  set size(value: number) {
    this.stored = this.log(value);
  }

  describe(): string {
    return `shape ${String(this.tag)}`;
  }
}

export class Square extends Shape<string> {
  static override readonly SIDES = 4;
  readonly first = this.log("first");
  readonly second = this.log(this.peek());
  readonly later = () => this.side;

  constructor(
    log: Log,
    readonly side: number = log(2),
  ) {
    log("before super");
    super(log, "square");
    if (side === 1) return;
    if (side === 3) fail("too large");
    log("after super");
  }

  static override make(n: number): number {
    return super.make(n) * 2;
  }

  override get size(): number {
    return super.size * 10;
  }

  override set size(value: number) {
    super.size += value;
  }

  override describe(): string {
    return [this.first].map((first) => `${super.describe()} ${first} ${this.side}`)[0];
  }

  private peek(): number {
    return this.side;
  }
}

export class Tile extends Square {
  readonly color = "red";
}

export class Forwarding extends Square {
  constructor(...args: [Log, number]) {
    super(...args);
  }
}

export const Point = class {
  constructor(readonly x: number) {}

  plus(other: number): number;
  plus(other: string): string;
  plus(other: any) {
    return this.x + other;
  }
};

export function constructionOrder(n: number, log: Log) {
  const { later, log: _, ...fields } = new Square(log, n || undefined);
  return [Object.entries(fields), later()];
}

export function implicitConstructors(n: number, log: Log) {
  const tile = new Tile(log, n);
  return [Object.keys(tile), tile.side, tile instanceof Shape, new Forwarding(log, n).describe()];
}

export function accessors(n: number, log: Log) {
  const square = new Square(log);
  square.size = n;
  square.size++;
  square["size"] *= 2;
  const { size } = square;
  return size;
}

export function accessorsBehindOtherTypes(n: number, log: Log) {
  const sized: Sized = new Square(log);
  const read = <T, K extends keyof T>(object: T, key: K) => object[key];
  sized.size = n;
  sized.size;
  (sized as any).size;
  (sized as Readonly<Square>).size;
  read(sized, "size");
}

export function statics(n: number) {
  return [Shape.make(n), Square.make(n), Tile.make(n), Tile.SIDES];
}

export function classExpressions(n: number) {
  return [new Point(n).plus(1), new Point(n).plus("1")];
}
