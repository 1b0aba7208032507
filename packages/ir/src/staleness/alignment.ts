/**
 * Compares a function with its copy, token by token. Only what tools do to names may differ:
 *
 *     copy        (x) { return $outer0(x, $outer1); }         addExact, and STEP = 2
 *     tsc         (x) { return (0, perigord_1.addExact)(x, exports.STEP); }
 *     minified    (e) { return Xa(e, 2); }
 */
import type { StoredOuterName } from "../module";
import { declarationsIn } from "./scopes";
import { isKey, isVariable } from "./tokens";

export interface Copy {
  readonly tokens: readonly string[];
  /** By the name of the parameter that stands for it. */
  readonly outer: ReadonlyMap<string, OuterName>;
}

export interface OuterName extends StoredOuterName {
  /** What the bundle calls it everywhere, if that is known. */
  readonly bundledName?: string;
}

const LONGEST_MANGLED_NAME = 3;
const TEMPORARY = /^_[a-z]\d*$/;

export class Alignment {
  private inCopy = 0;
  private inLive = 0;
  /** A renaming is one to one. */
  private readonly liveNames = new Map<string, string>();
  private readonly copyNames = new Map<string, string>();
  private readonly copyDeclarations: readonly number[];
  private readonly liveDeclarations: readonly number[];

  constructor(
    private readonly copy: Copy,
    private readonly live: readonly string[],
    private readonly isMangled: boolean,
  ) {
    this.copyDeclarations = isMangled ? declarationsIn(copy.tokens) : [];
    this.liveDeclarations = isMangled ? declarationsIn(live) : [];
  }

  matches(): boolean {
    while (this.inCopy < this.copy.tokens.length) if (!this.step()) return false;
    return this.inLive === this.live.length;
  }

  private step(): boolean {
    const { live, copy } = this;
    this.skipShorthand();
    const [expected, found] = [copy.tokens[this.inCopy], live[this.inLive]];
    const inCopy = this.copyDeclarations[this.inCopy] ?? -1;
    const inLive = this.liveDeclarations[this.inLive] ?? -1;
    const isName = isVariable(copy.tokens, this.inCopy++);
    const outer = isName && inCopy < 0 ? copy.outer.get(expected) : undefined;
    if (outer !== undefined) return this.takeValue(outer) || this.takeOuterName(expected, outer);
    if (!isName) return live[this.inLive++] === expected;
    return (
      isVariable(live, this.inLive++) &&
      (this.isRenamed(expected, found) || stemOf(expected) === stemOf(found)) &&
      this.pair(`${expected} ${inCopy}`, `${found} ${inLive}`)
    );
  }

  /** Renaming `a` turns `{ a }` into `{ a: a2 }`, which may happen on one side only. */
  private skipShorthand(): void {
    const { live, copy } = this;
    if (copy.tokens[this.inCopy] !== live[this.inLive]) return;
    const [inCopy, inLive] = [isKey(copy.tokens, this.inCopy), isKey(live, this.inLive)];
    if (inCopy && !inLive) this.inCopy += 2;
    if (inLive && !inCopy) this.inLive += 2;
  }

  /** Tools may write a constant's value in place of its name. */
  private takeValue(outer: OuterName): boolean {
    if (!("value" in outer)) return false;
    const { value } = outer;
    const [first = "", second] = this.live.slice(this.inLive, this.inLive + 2);
    const isSigned = first === "-" || first === "!";
    const text = isSigned ? first + second : first;
    const isString = typeof value === "string" && /^["'`]/.test(text);
    const isEqual = isString
      ? text.slice(1, -1) === value || text.includes("\\")
      : Number(text) === value || text === (value === true ? "!0" : value === false ? "!1" : "");
    if (isEqual) this.inLive += isSigned ? 2 : 1;
    return isEqual;
  }

  /** Takes `name`, `module.name` or `(0, module.name)`. */
  private takeOuterName(parameter: string, outer: OuterName): boolean {
    const { live, copy } = this;
    const isWrapped = live.slice(this.inLive, this.inLive + 3).join("") === "(0,";
    const start = this.inLive + (isWrapped ? 3 : 0);
    const ownProperties = isWrapped ? 0 : propertiesAt(copy.tokens, this.inCopy);
    const last = start + 2 * (propertiesAt(live, start + 1) - ownProperties);
    if (last < start || !isVariable(live, start)) return false;
    this.inLive = last + (isWrapped ? 2 : 1);
    const found = live[last];
    const isKnown = outer.names.split(" ").some((name) => isSpellingOf(name, found));
    const isBare = last === start;
    const isMangled =
      this.isRenamed("_a", found) && (!isBare || (outer.bundledName ?? found) === found);
    return (isKnown || isMangled) && this.pair(parameter, live.slice(start, last + 1).join(""));
  }

  /** Whether both are names that a tool has made up. */
  private isRenamed(first: string, second: string): boolean {
    const isMadeUp = (name: string): boolean =>
      TEMPORARY.test(name) || (this.isMangled && name.length <= LONGEST_MANGLED_NAME);
    return isMadeUp(first) && isMadeUp(second);
  }

  private pair(inCopy: string, inLive: string): boolean {
    const { liveNames, copyNames } = this;
    if (liveNames.has(inCopy) || copyNames.has(inLive)) return liveNames.get(inCopy) === inLive;
    liveNames.set(inCopy, inLive);
    copyNames.set(inLive, inCopy);
    return true;
  }
}

/** How many times `.name` follows. */
function propertiesAt(tokens: readonly string[], index: number): number {
  let count = 0;
  while (tokens[index + 2 * count] === ".") count++;
  return count;
}

/** Tools avoid a clash with `_Block`, `Block2`, `Block_1` or `Block$1`. */
function stemOf(name: string): string {
  return name.replace(/^_+|[\d_$]+$/g, "");
}

/** They also put the module's name in front, and make up one for a default export. */
export function isSpellingOf(name: string, found: string): boolean {
  const [stem, foundStem] = [stemOf(name), stemOf(found)];
  return foundStem === stem || foundStem.endsWith(`_${stem}`) || foundStem.endsWith("default");
}
