/** With `globalSetup: "perigord/jest"`, jest generates before each run of the tests. */
import * as path from "node:path";
import { formatDiagnostics } from "../diagnostics/diagnostic";
import { generate } from "../generator";

interface JestProjectConfig {
  readonly rootDir: string;
  /** `globals: { perigord: { project } }` names another tsconfig than the one in `rootDir`. */
  readonly globals?: { readonly perigord?: { readonly project?: string } };
}

export default function setUp(_global: unknown, { rootDir, globals }: JestProjectConfig): void {
  const project = path.resolve(rootDir, globals?.perigord?.project ?? ".");
  const { diagnostics } = generate({ project });
  if (diagnostics.length === 0) return;
  // Jest prints the stack, which would only lead into the generator.
  const message = `\n\n${formatDiagnostics(diagnostics)}`;
  throw Object.assign(new Error(message), { stack: message });
}
