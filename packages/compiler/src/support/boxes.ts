/** Materializes a choice: a new box if the flag is set, or else the other value. */
export function choose(
  Box: new (field: unknown) => unknown,
  field: unknown,
  isBox: boolean,
  other: unknown,
): unknown {
  return isBox ? new Box(field) : other;
}
