/**
 * Source text as a tree, so that it can be shrunk and stay a valid program.
 *
 * A fragment with a sort, such as "number" or "statement", can give way to any other of that sort.
 * A fragment that declares a name is printed only if the text beside it mentions that name. So once
 * the last use of a variable, a field or a class is gone, its declaration goes too.
 */

export type Sort = "number" | "text" | "rope" | "test" | "value" | "statement";

export interface Fragment {
  readonly parts: readonly Part[];
  readonly sort?: Sort;
  readonly declares?: string;
  /** What else could stand in its place, apart from the fragments inside it. */
  readonly alternatives?: readonly Fragment[];
}

export type Part = string | Fragment;

/** For each fragment that shrinking has replaced, what stands in its place. */
export type Edits = ReadonlyMap<Fragment, Fragment>;

export function code(
  texts: TemplateStringsArray,
  ...inserts: readonly (Part | number | readonly Part[])[]
): Fragment {
  const parts = texts.flatMap((text, index) => {
    const insert = inserts[index] ?? [];
    return [text, typeof insert === "number" ? String(insert) : insert].flat();
  });
  return { parts };
}

export function declaration(name: string, fragment: Fragment): Fragment {
  return { parts: [fragment, "\n"], declares: name };
}

export interface Printed {
  readonly text: string;
  /** The fragment that was printed, after edits. */
  readonly fragment: Fragment;
  readonly children: readonly Printed[];
}

export function print(original: Fragment, edits: Edits = new Map()): Printed {
  const replacement = edits.get(original);
  if (replacement !== undefined) return print(replacement, edits);

  const shown = new Map<Fragment, Printed>();
  const fragments = original.parts.filter((part) => typeof part !== "string");
  const textOf = (part: Part): string =>
    typeof part === "string" ? part : (shown.get(part)?.text ?? "");
  let wanted = fragments.filter(({ declares }) => declares === undefined);
  for (;;) {
    for (const each of wanted) shown.set(each, print(each, edits));
    const text = original.parts.map(textOf).join("");
    wanted = fragments.filter((each) => !shown.has(each) && mentions(text, each.declares!));
    if (wanted.length === 0) return { text, fragment: original, children: [...shown.values()] };
  }
}

/** Whether the name occurs as a variable, or as a member of `this`. */
export function mentions(text: string, name: string): boolean {
  return new RegExp(`(?<!(?<!this|\\.)\\.)\\b${name}\\b`).test(text);
}
