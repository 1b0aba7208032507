/** `import "perigord/reflection"` loads reflect-metadata, before or after the language itself. */
import "reflect-metadata";
import { publishDeclarations } from "./declarations";

publishDeclarations();
