import {
  type Assumption,
  CompilationFinal,
  ExplodeLoop,
  NeverInline,
  Node,
  transferToInterpreterAndInvalidate,
} from "perigord/runtime";
import type { MethodTable } from "./method-table";

const MAX_TABLES = 6;

export class MethodEntry<V> {
  constructor(
    readonly table: MethodTable<V>,
    readonly method: V | undefined,
    readonly isCurrent: Assumption,
    readonly next: MethodEntry<V> | undefined,
  ) {}
}

/** Looks up one name. For its first few tables that compiles to a comparison and a constant. */
export class MethodCache<V> extends Node {
  @CompilationFinal({ monotonic: true }) private entries: MethodEntry<V> | undefined = undefined;
  @CompilationFinal({ monotonic: true }) private isGeneric = false;

  constructor(readonly name: string) {
    super();
  }

  @ExplodeLoop
  lookUp(table: MethodTable<V>): V | undefined {
    for (let entry = this.entries; entry !== undefined; entry = entry.next) {
      if (table === entry.table && entry.isCurrent.isValid()) return entry.method;
    }
    if (this.isGeneric) return table.lookUp(this.name);
    transferToInterpreterAndInvalidate();
    return this.learn(table);
  }

  @NeverInline
  private learn(table: MethodTable<V>): V | undefined {
    const { method, version } = table.resolve(this.name);
    let count = 0;
    let kept: MethodEntry<V> | undefined;
    for (let old = this.entries; old !== undefined; old = old.next) {
      if (!old.isCurrent.isValid()) continue;
      kept = new MethodEntry(old.table, old.method, old.isCurrent, kept);
      count++;
    }
    if (count < MAX_TABLES && version.isWorthCaching()) {
      this.entries = new MethodEntry(table, method, version.isCurrent, kept);
      this.reportNewCase(() => `caches ${this.name}`, count === 0 ? "specialized" : "polymorphic");
    } else {
      this.isGeneric = true;
      this.reportNewCase(() => "generic", "generic");
    }
    return method;
  }
}
