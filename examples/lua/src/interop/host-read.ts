import { Child, InteropLibrary, LibraryNode, Node } from "perigord";
import type { Result, Value } from "../runtime/values";
import type { HostData } from "./host-data";

/** `data[key]`, for the host's data. */
export class HostReadNode extends Node {
  @Child private interop = new LibraryNode(InteropLibrary<Result>);

  /** A key that `isNamed` stands in the program, and so may mean a member, as in `map:get(k)`. */
  constructor(private readonly isNamed: boolean) {
    super();
  }

  read({ host }: HostData, key: Value): Value {
    if (key === undefined) return undefined;
    const exports = this.interop.of(host);
    if (typeof key === "number") return exports.read(host, host.isArray ? key - 1 : key) as Value;
    return (this.isNamed ? exports.readMember(host, key) : exports.read(host, key)) as Value;
  }
}
