import type { ContextOptions, EngineEvent } from "perigord";
import { CheckFailure } from "./failure";

export interface OffloadedRun {
  readonly output: string;
  /** What the offloader said of each loop, with the name of the loop's function. */
  readonly messages: readonly { readonly root: string | undefined; readonly text: string }[];
  /** The PTX of each kernel. */
  readonly kernels: readonly string[];
}

/**
 * Runs a program with its loops offloaded as `options` say, and again in the interpreter. Throws
 * unless the outputs agree, and also if the offloader or the GPU failed, which the CPU would hide.
 */
export function compareOffloaded(
  run: (options: ContextOptions) => string,
  options: ContextOptions,
): OffloadedRun {
  const messages: OffloadedRun["messages"][number][] = [];
  const kernels: string[] = [];
  function listener(event: EngineEvent): void {
    if (event.kind === "kernel") kernels.push(event.ptx);
    if (event.kind === "offload")
      messages.push({ root: event.loop.getRoot()?.name, text: event.message });
  }
  const output = run({ mode: "compile-immediately", strict: true, listener, ...options });
  const trouble = messages.find(({ text }) => /internal error|the GPU (failed|refused)/.test(text));
  if (trouble !== undefined) throw new CheckFailure(trouble.text);
  const [lines, expected] = [output, run({ mode: "no-compile" })].map((text) => text.split("\n"));
  const line = [...expected, undefined].findIndex((text, index) => text !== lines[index]);
  if (line >= 0)
    throw new CheckFailure(`line ${line + 1} is "${lines[line]}", not "${expected[line]}"`);
  return { output, messages, kernels };
}
