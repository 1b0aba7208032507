/**
 * Numbers as text, as C writes and reads them.
 *
 * JavaScript's `toFixed` and `toExponential` are exact, like `printf`, but they round a tie up
 * where C rounds it to even: 2.5 is "3" here and "2" there. A tie is written exactly with one more
 * digit, a 5, so dropping that digit rounds it down.
 */

const SIGNIFICANT_DIGITS = 14;

/** Those that a double holds exactly. */
const POWERS_OF_TEN = Array.from({ length: 23 }, (_, power) => Number(`1e${power}`));

/**
 * As `%.14g`.
 * @Leaf
 */
export function formatNumber(value: number): string {
  const magnitude = Math.abs(value);
  if (magnitude >= 1e-4 && magnitude < 1e13) {
    if (Number.isInteger(value)) return `${value}`;
    let decimals = 1;
    while (magnitude * POWERS_OF_TEN[decimals] < 1e13) decimals++;
    const digits = roundQuickly(magnitude, decimals);
    // JavaScript writes the fewest digits that tell a number apart, and these 14 are enough.
    if (digits >= 0) return `${(Math.sign(value) * digits) / POWERS_OF_TEN[decimals]}`;
  }
  const text = Number.isFinite(value)
    ? generalNotation(magnitude, SIGNIFICANT_DIGITS, false)
    : nonFiniteName(value);
  return hasMinusSign(value) ? `-${text}` : text;
}

/** The nearest count of 10^-decimals, or -1 if a floating-point product cannot tell for certain. */
function roundQuickly(magnitude: number, decimals: number): number {
  const scaled = magnitude * POWERS_OF_TEN[decimals];
  const nearest = Math.round(scaled);
  // Below 1e14 the product is off by at most 2^-7.
  return scaled < 1e14 && Math.abs(nearest - scaled) < 0.49 ? nearest : -1;
}

/** JavaScript hides the sign of a NaN. Those that arithmetic makes on x86 are negative. */
export function hasMinusSign(value: number): boolean {
  return value === 0 ? Object.is(value, -0) : !(value > 0);
}

export function nonFiniteName(value: number): string {
  return Number.isNaN(value) ? "nan" : "inf";
}

/** As `%f`, for a finite number without its sign. */
export function fixedNotation(magnitude: number, decimals: number): string {
  const count = decimals < POWERS_OF_TEN.length ? roundQuickly(magnitude, decimals) : -1;
  if (count >= 0) {
    const whole = Math.floor(count / POWERS_OF_TEN[decimals]);
    const fraction = `${count - whole * POWERS_OF_TEN[decimals]}`;
    return decimals === 0 ? `${whole}` : `${whole}.${fraction.padStart(decimals, "0")}`;
  }
  if (magnitude >= 1e21) return `${BigInt(magnitude)}${(0).toFixed(decimals).slice(1)}`;
  const roundedUp = magnitude.toFixed(decimals);
  if (!isTie(magnitude, decimals)) return roundedUp;
  return dropFiveAfterEven(magnitude.toFixed(decimals + 1)) ?? roundedUp;
}

/** As `%e`, for a finite number without its sign. */
export function exponentNotation(magnitude: number, decimals: number): string {
  const { mantissa, exponent } = round(magnitude, decimals);
  return mantissa + exponentSuffix(exponent);
}

/** As `%g`, or as `%#g` with `keepsZeros`, for a finite number without its sign. */
export function generalNotation(magnitude: number, digits: number, keepsZeros: boolean): string {
  if (magnitude === 0 && !keepsZeros) return "0";
  const { mantissa, exponent } = round(magnitude, digits - 1);
  const isPlain = exponent >= -4 && exponent < digits;
  const text = isPlain ? movePoint(mantissa, exponent) : mantissa;
  const trimmed = keepsZeros ? text : trimFraction(text);
  return isPlain ? trimmed : trimmed + exponentSuffix(exponent);
}

function round(magnitude: number, decimals: number): { mantissa: string; exponent: number } {
  const text = magnitude.toExponential(decimals);
  const split = text.lastIndexOf("e");
  const exponent = Number(text.slice(split + 1));
  const roundedUp = text.slice(0, split);
  if (!isTie(magnitude, decimals - exponent)) return { mantissa: roundedUp, exponent };
  const exact = magnitude.toExponential(decimals + 1).split("e")[0];
  return { mantissa: dropFiveAfterEven(exact) ?? roundedUp, exponent };
}

/** Whether the number lies halfway between two multiples of 10^-decimals. */
function isTie(magnitude: number, decimals: number): boolean {
  const halves = magnitude * 2 ** (decimals + 1);
  if (!Number.isInteger(halves) || Number.isInteger(halves / 2)) return false;
  return decimals >= 0 || BigInt(magnitude) % 5n ** BigInt(-decimals) === 0n;
}

function dropFiveAfterEven(exact: string): string | undefined {
  const text = exact.slice(0, exact.endsWith(".5") ? -2 : -1);
  return text.charCodeAt(text.length - 1) % 2 === 0 ? text : undefined;
}

function movePoint(mantissa: string, exponent: number): string {
  if (exponent === 0) return mantissa;
  if (exponent < 0) return `0.${"0".repeat(-exponent - 1)}${mantissa[0]}${mantissa.slice(2)}`;
  const whole = mantissa[0] + mantissa.slice(2, exponent + 2);
  return exponent + 2 < mantissa.length ? `${whole}.${mantissa.slice(exponent + 2)}` : whole;
}

function trimFraction(text: string): string {
  if (!text.includes(".")) return text;
  let end = text.length;
  while (text[end - 1] === "0") end--;
  return text.slice(0, text[end - 1] === "." ? end - 1 : end);
}

function exponentSuffix(exponent: number): string {
  return `e${exponent < 0 ? "-" : "+"}${String(Math.abs(exponent)).padStart(2, "0")}`;
}

// C stops reading at a zero byte.
const DECIMAL = /^[ \t-\r]*([-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?)[ \t-\r]*(?:\0|$)/i;
const HEXADECIMAL =
  /^[ \t-\r]*([-+]?)0x(?=\.?[\da-f])([\da-f]*)(?:\.([\da-f]*))?(?:p([-+]?\d+))?[ \t-\r]*(?:\0|$)/i;
const NON_FINITE = /^[ \t-\r]*([-+]?)(?:(inf|infinity)|nan(?:\(\w*\))?)[ \t-\r]*(?:\0|$)/i;

/**
 * As `tonumber`, which takes whatever C's `strtod` does.
 * @Leaf
 */
export function parseNumber(text: string): number | undefined {
  return parseDigits(text) ?? parseDecimal(text) ?? parseHexadecimal(text) ?? parseNonFinite(text);
}

/** The common case, as in `-12.5`: so few digits that one division gives the nearest double. */
function parseDigits(text: string): number | undefined {
  if (text.length > 15) return undefined;
  const start = text[0] === "-" ? 1 : 0;
  let digits = 0;
  let point = 0;
  for (let index = start; index < text.length; index++) {
    const digit = text.charCodeAt(index) - 48;
    if (digit >= 0 && digit <= 9) digits = digits * 10 + digit;
    else if (text[index] === "." && point === 0 && index > start) point = index;
    else return undefined;
  }
  if (text.length === start) return undefined;
  const magnitude = point === 0 ? digits : digits / POWERS_OF_TEN[text.length - 1 - point];
  return start === 0 ? magnitude : -magnitude;
}

function parseDecimal(text: string): number | undefined {
  const match = DECIMAL.exec(text);
  return match === null ? undefined : Number(match[1]);
}

function parseHexadecimal(text: string): number | undefined {
  const match = HEXADECIMAL.exec(text);
  if (match === null) return undefined;
  const [, sign, whole, fraction = "", power = "0"] = match;
  const digits = Number(`0x${whole}${fraction}`);
  const half = (Number(power) - 4 * fraction.length) / 2;
  // In two steps, since the scale may be out of range where the product is not.
  const value = digits === 0 ? 0 : digits * 2 ** Math.floor(half) * 2 ** Math.ceil(half);
  return sign === "-" ? -value : value;
}

function parseNonFinite(text: string): number | undefined {
  const match = NON_FINITE.exec(text);
  if (match === null) return undefined;
  if (match[2] === undefined) return NaN;
  return match[1] === "-" ? -Infinity : Infinity;
}
