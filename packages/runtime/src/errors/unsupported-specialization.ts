import type { Node } from "../nodes/node";
import { GuestException } from "./guest-exception";

const LONGEST_SHOWN_STRING = 60;

/** A node met values that none of its specializations accepts. The node stays usable. */
export class UnsupportedSpecializationException extends GuestException {
  readonly #node: Node;
  readonly #values: readonly unknown[];
  #suppliers: readonly (Node | null)[];

  constructor(node: Node, ...values: unknown[]) {
    const position = node.getSourceSection();
    const subject = node.getNodeName() + (position === undefined ? "" : ` at ${position}`);
    const shown = values.map((value) => `${describeValue(value)} (${describeType(value)})`);
    super(`Unexpected values provided for ${subject}: [${shown.join(", ")}]`, node);
    this.#node = node;
    this.#values = values;
    this.#suppliers = values.map(() => null);
  }

  /** Records which child gave each value. */
  suppliedBy(nodes: readonly (Node | null)[]): this {
    this.#suppliers = this.#values.map((_, index) => nodes[index] ?? null);
    return this;
  }

  getNode(): Node {
    return this.#node;
  }

  getSuppliedValues(): readonly unknown[] {
    return this.#values;
  }

  /** The child that gave each value; `null` for a value that came from no child. */
  getSuppliedNodes(): readonly (Node | null)[] {
    return this.#suppliers;
  }
}

// These two never read a property of the value: a getter or a toString() could run guest code.

function describeValue(value: unknown): string {
  if (typeof value === "function" || (typeof value === "object" && value !== null)) return "{…}";
  if (typeof value !== "string") return String(value);
  const isLong = value.length > LONGEST_SHOWN_STRING;
  return JSON.stringify(isLong ? `${value.slice(0, LONGEST_SHOWN_STRING)}…` : value);
}

function describeType(value: unknown): string {
  if (value === null) return "null";
  if (typeof value !== "object") return typeof value;
  const own = (object: unknown, key: string): unknown =>
    Object.getOwnPropertyDescriptor(object, key)?.value;
  try {
    const name = own(own(Object.getPrototypeOf(value), "constructor"), "name");
    return typeof name === "string" ? name : "object";
  } catch {
    return "object"; // It has no prototype, or is a revoked proxy.
  }
}
