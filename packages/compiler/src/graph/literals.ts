/**
 * The strings that stand in the source of interpreters. Only these may become part of generated
 * source. Any other, a guest's above all, reaches generated code as a value.
 */
const literals = new Set<string>();

export function addLiteral(value: unknown): void {
  if (typeof value === "string") literals.add(value);
}

export function isLiteral(text: string): boolean {
  return literals.has(text);
}
