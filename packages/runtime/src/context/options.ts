import {
  DEFAULT_THRESHOLDS,
  EAGER_THRESHOLDS,
  type Thresholds,
  thresholdsAt,
} from "../tiering/thresholds";
import type { EngineEvent } from "./events";
import type { ModuleSources } from "./modules";
import type { GuestIo } from "./streams";

/** How a program was started. */
export interface CommandLine {
  /** The words before the program's path: the executable and its flags. */
  readonly launcher: readonly string[];
  /** The program's path as it was typed. */
  readonly path: string;
  readonly args: readonly string[];
}

/**
 * - `default`: prints baseline code for warm units, and optimizes hot ones.
 * - `no-compile`: only interprets.
 * - `baseline`: baseline code at the lowest thresholds, and no optimized code.
 * - `compile-immediately`: optimized code at the lowest thresholds, and no baseline code.
 * - `deopt-stress`: both at low thresholds, with exits taken at seeded random points.
 */
export type Mode = "default" | "no-compile" | "baseline" | "compile-immediately" | "deopt-stress";

const THRESHOLDS: Readonly<Record<Mode, Thresholds>> = {
  default: DEFAULT_THRESHOLDS,
  "no-compile": thresholdsAt(Infinity, Infinity),
  baseline: thresholdsAt(1, Infinity),
  "compile-immediately": thresholdsAt(Infinity, 2),
  "deopt-stress": thresholdsAt(2, 4),
};

export const MODES = Object.keys(THRESHOLDS) as readonly Mode[];

export function thresholdsFor({
  mode = "default",
  eager,
  strict,
  offload,
}: ContextOptions): Thresholds {
  const isEager = eager ?? (strict === true || offload === "threads" || offload === "gpu");
  return mode === "default" && isEager ? EAGER_THRESHOLDS : THRESHOLDS[mode];
}

/**
 * - `auto`: hot loops over arrays go to the GPU, or else to worker threads, where that pays.
 * - `off`: they stay on the CPU.
 * - `threads`, `gpu`: every hot loop that can go there does. Without a GPU, `gpu` is a `NoGpuError`.
 */
export const OFFLOAD_MODES = ["auto", "off", "threads", "gpu"] as const;
export type OffloadMode = (typeof OFFLOAD_MODES)[number];

/** Each holds for one entry from the host: an evaluation, or a call of a guest function. */
export interface Limits {
  /** In milliseconds, by the clock on the wall. */
  readonly timeout?: number;
  /** A step is a call or a loop iteration. */
  readonly maxSteps?: number;
  /** In bytes. Unlike the others, it bounds what the context keeps alive over all its entries. */
  readonly maxMemory?: number;
}

export interface ContextOptions extends Limits {
  readonly mode?: Mode;
  readonly offload?: OffloadMode;
  /** Makes every bail-out of the compiler a `BailoutError`. */
  readonly strict?: boolean;
  /**
   * Optimizes hot code at fixed, low counts, whether or not that pays. It is the default with
   * `strict`, and where `offload` names a device.
   */
  readonly eager?: boolean;
  /**
   * Makes the compiler check its graph after every pass, and throw its internal errors instead of
   * leaving the code to the interpreter. Under Node, `PERIGORD_VERIFY=1` makes it the default.
   */
  readonly verify?: boolean;
  /** Says that the thread has a stack of 100 MB or so. Deep recursion then stays on it, which is faster. */
  readonly largeStack?: boolean;
  /** Chooses the forced exits of `deopt-stress`. */
  readonly seed?: number;
  /** By default output is dropped and there is no input. */
  readonly io?: GuestIo;
  /** Which of the language's `capabilities` the guest has. By default none. */
  readonly grant?: readonly string[];
  /** Sources that the guest may load by name. */
  readonly modules?: ModuleSources;
  readonly commandLine?: CommandLine;
  /** Hears what the engine does. Traces and dumps are made from these events. */
  readonly listener?: (event: EngineEvent) => void;
}

const OPTION_NAMES = Object.keys({
  timeout: true,
  maxSteps: true,
  maxMemory: true,
  mode: true,
  offload: true,
  strict: true,
  eager: true,
  largeStack: true,
  verify: true,
  seed: true,
  io: true,
  grant: true,
  modules: true,
  commandLine: true,
  listener: true,
} satisfies Record<keyof ContextOptions, true>);

/** A misspelt limit or mode would otherwise go unnoticed, and leave the guest without it. */
export function checkOptions(options: ContextOptions, otherNames: readonly string[]): void {
  const names = [...OPTION_NAMES, ...otherNames];
  for (const name of Object.keys(options)) checkChoice("option", name, names);
  checkChoice("mode", options.mode, MODES);
  checkChoice("offload mode", options.offload, OFFLOAD_MODES);
  if (!Array.isArray(options.grant ?? []))
    throw new TypeError("The option grant must be an array.");
}

export function checkChoice(
  kind: string,
  name: string | undefined,
  known: readonly string[],
): void {
  if (name === undefined || known.includes(name)) return;
  throw new RangeError(`There is no ${kind} "${name}". The choices are: ${known.join(", ")}.`);
}

interface Host {
  process?: { env?: Record<string, string | undefined> };
  Deno?: unknown;
}

/** Deno would refuse a look at the environment, or prompt the user. */
export function verifiesByDefault(): boolean {
  const { process, Deno } = globalThis as Host;
  return Deno === undefined && process?.env?.PERIGORD_VERIFY === "1";
}
