/** `import "perigord/reflection"` loads reflect-metadata, before or after the language itself. */
import "reflect-metadata";
// By the package's name, since the declarations are kept in its bundle.
import { publishDeclarations } from "perigord/dsl/support";

publishDeclarations();
