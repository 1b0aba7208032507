/**
 * The strings that stand in the source of interpreters. Only these may become part of generated
 * source. Any other, a guest's above all, reaches generated code as a value.
 */
const literals = new Set<unknown>();

export function addLiteral(value: unknown): void {
  if (typeof value === "string") literals.add(value);
}

export function isLiteral(value: unknown): boolean {
  return literals.has(value);
}
