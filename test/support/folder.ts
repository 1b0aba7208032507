import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/**
 * A folder, made when first asked for and removed after the tests around this call. Its name has a
 * space and an accent, as users' paths do.
 */
export function useFolder() {
  let folder: string | undefined;
  afterAll(() => folder && rmSync(folder, { recursive: true }));
  return () => (folder ??= realpathSync(mkdtempSync(join(tmpdir(), "perigord é "))));
}
