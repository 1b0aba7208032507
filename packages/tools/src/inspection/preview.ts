import type { Inspector } from "perigord/runtime/internal";

const SHOWN_MEMBERS = 20;
const LONGEST_SHOWN_MEMBER = 200;

/** A value with its first members, `depth` levels deep: `Object {x = 1, next = Object {...}}`. */
export function preview(inspector: Inspector, value: unknown, depth: number): string {
  const label = inspector.show(value);
  const members = inspector.members(value);
  if (members === undefined) return label;
  const parts: string[] = [];
  for (const member of members) {
    if (depth === 0 || parts.length === SHOWN_MEMBERS) {
      parts.push("...");
      break;
    }
    const part = `${member.name} = ${preview(inspector, member.value, depth - 1)}`;
    parts.push(abridge(part, LONGEST_SHOWN_MEMBER));
  }
  return `${label} {${parts.join(", ")}}`;
}

export function abridge(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length)}...` : text;
}
