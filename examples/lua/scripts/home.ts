import { join } from "node:path";

/** The folder of this example, as seen from dist/scripts. */
export const HOME = join(__dirname, "../..");
