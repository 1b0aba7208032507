/** Ends a script that was given bad arguments. */
export function refuse(problem: string): never {
  console.error(problem);
  process.exit(2);
}

export function wholeNumber(flag: string, text: string): number {
  return /^\d+$/.test(text)
    ? Number(text)
    : refuse(`--${flag} takes a whole number, not "${text}"`);
}

export function positiveNumber(flag: string, text: string): number {
  return wholeNumber(flag, text) || refuse(`--${flag} must be at least 1`);
}
