import type { Node } from "perigord/runtime";
import type { StandardLanguage } from "../language/standard-language";

export function languageOf<V>(node: Node): StandardLanguage<V> {
  return node.getContext().language as StandardLanguage<V>;
}
