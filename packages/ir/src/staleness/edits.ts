/**
 * Finds functions that were edited after their IR was made, where no source can be seen.
 *
 * A function's text cannot be compared with its source, since compilers and minifiers rewrite it.
 * So generated code holds a copy, which those tools rewrite in the same way. A difference is an
 * edit, unless a tool has optimized the two by what surrounds them. In optimized code, therefore,
 * only a new operator, literal or property is proof. Without proof the function loses its IR, and
 * every tier calls it as it is.
 */
import { StaleCodeError } from "perigord/runtime/internal";
import type { Linker } from "../linker";
import type { Opaque, StoredCopies, StoredModule, StoredOuterName } from "../module";
import { Alignment, type Copy, isSpellingOf, type OuterName } from "./alignment";
import { isProperty, tokenize, tokensOf } from "./tokens";

const OPERATOR_OR_LITERAL = /^(?:[-+*/%&|^]|\*\*|<<|>>>?|[<>]=?|[1-9][^]*|["'][^]+)$/;

export class EditFinder {
  private readonly isMangled: boolean;
  private readonly isOptimized: boolean;

  constructor(
    private readonly copies: StoredCopies,
    private readonly bindings: StoredModule["bindings"],
    private readonly linker: Linker,
  ) {
    const canary = tokensOf(copies.canary);
    this.isMangled = !canary.includes("unlikelyName");
    this.isOptimized = this.isMangled || !canary.includes("if");
  }

  /** Throws if the function was surely edited. Tells why it must not use its IR, if it may have been. */
  check(fn: object, key: string, file: string): Opaque | undefined {
    const stored = this.copies.functions[key];
    if (stored === undefined) return undefined;
    const [storedNames, ...variants] = stored;
    const outer = storedNames.map((each) => this.resolve(each));
    const live = tokensOf(fn);
    const copies = variants.map((make) => readCopy(make, outer));
    if (copies.some((copy) => new Alignment(copy, live, this.isMangled).matches()))
      return undefined;
    if (!this.isOptimized || hasNewWord(live, copies, outer)) {
      throw new StaleCodeError(`${key.replace(" ", ".")} in ${file} has changed`);
    }
    const reason = "its minified text differs from the text that its IR was made from";
    return { reason, deliberate: false };
  }

  private resolve(outer: StoredOuterName): OuterName {
    if (outer.binding === undefined) return outer;
    const value = this.linker.valueIfAny(outer.binding);
    if ("value" in outer && value !== undefined && !Object.is(value, outer.value)) {
      throw new StaleCodeError(`the constant ${outer.names.split(" ")[0]} has changed`);
    }
    // If the IR's module uses a function's own name for it, the bundle has one scope for all.
    const spelling = tokenize(String(this.bindings[outer.binding])).at(-1);
    const isShared = typeof value === "function" && value.name === spelling;
    return isShared ? { ...outer, bundledName: spelling } : outer;
  }
}

function readCopy(make: () => unknown, outer: readonly OuterName[]): Copy {
  const text = String(make);
  const parameters = text.slice(0, text.indexOf("=>")).match(/[\w$]+/g) ?? [];
  return {
    tokens: tokensOf(make()),
    outer: new Map(parameters.map((name, index) => [name, outer[index]])),
  };
}

/** Whether the function has a word that no optimization could have brought in. */
function hasNewWord(
  live: readonly string[],
  copies: readonly Copy[],
  outer: readonly OuterName[],
): boolean {
  if (outer.some(({ isHelper }) => isHelper)) return false;
  const known = new Set(copies.flatMap(({ tokens }) => tokens));
  const names = outer.flatMap((each) => each.names.split(" "));
  const mayFold = outer.some((each) => "value" in each);
  return live.some((token, index) => {
    if (known.has(token)) return false;
    if (!isProperty(live, index)) return !mayFold && OPERATOR_OR_LITERAL.test(token);
    // Some bundlers shorten the names of exports.
    return token.length > 2 && !names.some((name) => isSpellingOf(name, token));
  });
}
