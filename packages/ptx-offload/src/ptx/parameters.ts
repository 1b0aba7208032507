/** The calling convention of kernels. Every parameter is a 64-bit word. */
import type { Kernel } from "../kernel/kernel";
import type { Window } from "../kernel/memory-plan";
import { Refusal } from "../refusal";

export const ENTRY = "iterate";

/** Every driver takes 4,096 bytes of parameters. */
const MAX_PARAMETERS = 512;

export interface Arguments {
  readonly start: number;
  readonly count: number;
  readonly scalars: readonly number[];
  readonly windows: readonly Window[];
}

export function parameterNames({ values, arrays }: Kernel): string[] {
  const names = [
    "status",
    "start",
    "count",
    ...values.flatMap((value) => (value.kind === "scalar" ? `scalar${value.index}` : [])),
    ...arrays.flatMap(({ isWritten }, index) =>
      ["address", "from", "length", ...(isWritten ? ["first", "stride"] : [])].map(
        (field) => `array${index}_${field}`,
      ),
    ),
  ];
  if (names.length > MAX_PARAMETERS) throw new Refusal("it uses too many variables");
  return names;
}

/** In the order of `parameterNames`. Scalars travel as doubles. */
export function packArguments(
  { start, count, scalars, windows }: Arguments,
  status: bigint,
  addresses: readonly bigint[],
): BigInt64Array {
  const words = [
    status,
    start,
    count,
    ...new BigInt64Array(Float64Array.from(scalars).buffer),
    ...windows.flatMap(({ from, to, slices }, index) => [
      addresses[index],
      from,
      to - from,
      ...(slices === undefined ? [] : [slices.first, slices.stride]),
    ]),
  ];
  return BigInt64Array.from(words, (word) => BigInt(word));
}
