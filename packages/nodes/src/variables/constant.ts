import { Node } from "perigord/runtime";

export class ConstantNode<V> extends Node {
  constructor(readonly value: V) {
    super();
  }

  execute(): V {
    return this.value;
  }
}
