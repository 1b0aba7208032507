/**
 * Lays the rows of a matrix side by side, so that a kernel sees one array and `a[i][j]` is
 * `a[i * pitch + j]`. The guest's rows become views of the matrix, and go wherever it goes. A row
 * that replaces its storage, as it does to grow, has left the matrix.
 */
import { Refusal } from "perigord/ptx-offload/loops";
import { NumericArray, type NumericStorage, type RemoteElements } from "perigord/runtime/internal";

/** This admits a triangular matrix, which takes twice the room of its elements. */
const MOST_PADDING = 4;
/** In elements. Rows that lie a multiple of this apart would compete for the same lines of a cache. */
const CRITICAL_PITCH = 64;
const EXTRA_PITCH = 8;

type Rows = readonly (NumericArray | undefined)[];

const MEMBERSHIPS = new WeakMap<NumericArray, { readonly matrix: Matrix; readonly at: number }>();

export function newStorageLike(model: NumericStorage, length: number): NumericStorage {
  return new (model.constructor as new (length: number) => NumericStorage)(length);
}

/** The array that a kernel uses for this one, and where in that it starts. */
export function placeOf(array: NumericArray): { array: NumericArray; offset: number } {
  const { matrix, at } = MEMBERSHIPS.get(array) ?? {};
  if (matrix?.holds(array, at!)) return { array: matrix, offset: at! * matrix.pitch };
  return { array, offset: 0 };
}

export class Matrix extends NumericArray {
  /** The storage that each row was last given. */
  private readonly views: NumericStorage[] = [];

  private constructor(
    private readonly rows: Rows,
    readonly pitch: number,
    elements: NumericStorage,
  ) {
    super(elements);
  }

  /** The matrix that has each of these rows at its index, if there is one. */
  static find(rows: Rows): Matrix | undefined {
    const matrix = MEMBERSHIPS.get(rows.find((row) => row !== undefined)!)?.matrix;
    return rows.every((row, at) => row === undefined || matrix?.holds(row, at))
      ? matrix
      : undefined;
  }

  static pack(rows: Rows): void {
    const present = rows.filter((row) => row !== undefined);
    const [{ elements: model }] = present;
    if (new Set(present).size < present.length)
      throw new Refusal("two rows of a matrix are the same array");
    if (present.some(({ elements }) => elements.constructor !== model.constructor))
      throw new Refusal("the rows of a matrix have elements of different types");
    const longest = present.reduce((most, { length }) => Math.max(most, length), 1);
    const pitch = longest + (longest % CRITICAL_PITCH === 0 ? EXTRA_PITCH : 0);
    const size = (rows.findLastIndex((row) => row !== undefined) + 1) * pitch;
    if (size >= 2 ** 31) throw new Refusal("a matrix is too large");
    if (size > MOST_PADDING * present.reduce((sum, { length }) => sum + length, pitch))
      throw new Refusal("the rows of a matrix differ too much in length");

    const matrix = new Matrix(rows, pitch, allocate(model, size));
    rows.forEach((row, at) => {
      if (row === undefined) return;
      matrix.elements.set(row.storage(), at * pitch);
      MEMBERSHIPS.set(row, { matrix, at });
      matrix.place(row, at);
    });
  }

  holds(row: NumericArray, at: number): boolean {
    return this.rows[at] === row && this.views[at] === row.elements;
  }

  override relocate(elements: NumericStorage, remote?: RemoteElements): void {
    super.relocate(elements, remote);
    this.rows.forEach((row, at) => row && this.holds(row, at) && this.place(row, at));
  }

  private place(row: NumericArray, at: number): void {
    const { elements, remote } = this;
    const start = at * this.pitch;
    this.views[at] = remote ? elements : elements.subarray(start, start + row.length);
    row.relocate(this.views[at], remote && shifted(remote, start));
  }
}

function allocate(model: NumericStorage, length: number): NumericStorage {
  try {
    return newStorageLike(model, length);
  } catch {
    throw new Refusal("there is no room to lay a matrix's rows side by side");
  }
}

function shifted(remote: RemoteElements, start: number): RemoteElements {
  return {
    ...remote,
    get: (index) => remote.get(start + index),
    set: (index, value) => remote.set(start + index, value),
  };
}
