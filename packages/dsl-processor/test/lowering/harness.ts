/* eslint-disable @typescript-eslint/no-explicit-any -- Modules that exist only as text have no types. */
import path from "node:path";
import { type IrFunction, lookupFunction } from "perigord/ir";
import type * as morph from "ts-morph";
import { nativeRequire, ROOT } from "../generator/support/native";

const { Project, ts }: typeof morph = nativeRequire("ts-morph");
export { Project };
export const { lowerProject }: typeof import("../../src/lowering") = nativeRequire(
  "./dist/dsl-processor/lowering",
);

const FOLDER = path.join(__dirname, "in-memory");
const OUTPUT = path.join(FOLDER, "generated/ir.gen.ts");

// One project serves all tests of a file, so the standard library and the runtime are parsed once.
const project = new Project({
  tsConfigFilePath: path.join(ROOT, "tsconfig.base.json"),
  skipAddingFilesFromTsConfig: true,
  compilerOptions: { composite: false },
});
const DEFAULTS = project.getCompilerOptions();

/** Lowers modules that exist only in memory. `load` runs one; `register` runs the generated one. */
export function lower(
  sources: Record<string, string>,
  { isLibrary, ...options }: morph.CompilerOptions & { isLibrary?: boolean } = {},
) {
  for (const file of project.getSourceFiles()) file.forget();
  project.compilerOptions.set({ ...DEFAULTS, ...options });
  const texts = new Map(
    Object.entries(sources).map(([name, text]) => [path.join(FOLDER, `${name}.ts`), text]),
  );
  for (const [file, text] of texts) project.createSourceFile(file, text);
  const { text, notes } = lowerProject(project, {
    outputFile: OUTPUT,
    specifierFor: (file) => path.relative(path.dirname(OUTPUT), file).replace(/\.ts$/, ""),
    runtimeSpecifier: "perigord/runtime/internal",
    isLibrary,
  });
  texts.set(OUTPUT, text);

  const modules = new Map<string, Record<string, any>>();
  function run(file: string) {
    if (modules.has(file)) return modules.get(file)!;
    const exports = {};
    modules.set(file, exports);
    const compilerOptions = { ...DEFAULTS, ...options, module: ts.ModuleKind.CommonJS };
    const { outputText } = ts.transpileModule(texts.get(file)!, { compilerOptions });
    const requireFrom = (specifier: string) =>
      specifier.startsWith(".")
        ? run(path.join(path.dirname(file), `${specifier}.ts`))
        : jest.requireActual(specifier);
    new Function("exports", "require", outputText)(exports, requireFrom);
    return exports as Record<string, any>;
  }

  return {
    text,
    notes,
    load: (name: string) => run(path.join(FOLDER, `${name}.ts`)),
    register: () => void run(OUTPUT),
    /** What strict `tsc` says of the sources and the generated file. Ask before the next `lower`. */
    typeErrors() {
      project.createSourceFile(OUTPUT, text);
      const program = project.getProgram().compilerObject;
      return [...texts.keys()]
        .map((name) => program.getSourceFile(name)!)
        .flatMap((it) => [
          ...program.getSyntacticDiagnostics(it),
          ...program.getSemanticDiagnostics(it),
        ])
        .map(({ file, start, messageText }) => {
          const line = file!.getLineAndCharacterOfPosition(start!).line + 1;
          return `${path.basename(file!.fileName)}:${line} ${ts.flattenDiagnosticMessageText(messageText, " ")}`;
        });
    },
  };
}

export function irOf(fn: unknown): IrFunction {
  const found = lookupFunction(fn);
  if (found === undefined || !("ir" in found)) {
    throw new Error(`${(fn as () => void).name} has no IR: ${found?.reason}`);
  }
  return found.ir;
}
