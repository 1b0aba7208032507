import { dirname, join } from "node:path";
import type { Mode } from "perigord";

/** The folder of this example. */
export const HOME = dirname(require.resolve("simple-lang/package.json"));

/** The arguments with which Node runs `bin/sl` in a mode. */
export function slArguments(mode: Mode, ...args: string[]): string[] {
  return [join(HOME, "bin", "sl"), ...(mode === "default" ? [] : [`--${mode}`]), ...args];
}
