import { shrink } from "perigord/testing";
import { PRELUDE } from "./prelude";

/** Takes statements out of a random program while it still `fails`, and keeps its prelude whole. */
export function shrinkAfterPrelude(program: string, fails: (program: string) => boolean): string {
  const body = program.slice(PRELUDE.length);
  return PRELUDE + shrink(body, (rest) => fails(PRELUDE + rest), /^(end|else|elseif|until)\b/);
}
