/**
 * Generated classes extend the author's, and the author's code creates them: a cycle that no order
 * of loading satisfies. So authors import a factories file that imports only types, and the
 * language's entry point imports an index that loads the classes and hands them to that file.
 */
import { ts } from "ts-morph";
import { asType } from "../model/code";
import type { NodeModel } from "../model/node";
import { inputArguments, inputParameters } from "./inputs";
import type { Scope } from "./scope";
import type { Writer } from "./writer";

export const NODE_CLASSES = "nodeClasses";

export function writeFactories(writer: Writer, scope: Scope, nodes: readonly NodeModel[]): void {
  const [classes, notLoaded] = [NODE_CLASSES, "notLoaded"].map((name) =>
    scope.name("export", name),
  );
  writer.line();
  writer.line("/** Filled in by the index. */");
  writer.line(`export const ${classes}: { [name: string]: unknown } = {};`);
  if (nodes.length === 0) return;
  writer.line();
  writer.line("/** @NeverInline */");
  writer.block(`export function ${notLoaded}(): never`, () => {
    writer.line("throw new Error(");
    writer.line(
      `  'The generated nodes are not loaded. Import the "generated" folder from the ' +`,
    );
    writer.line(
      `    "language's entry point, and create no node while modules are still loading.",`,
    );
    writer.line(");");
  });
  for (const node of nodes) {
    const typeParameters = scope.render(asType(node.typeParameters));
    const type = scope.render([...asType(node.class), ...node.typeArguments]);
    const head = `export function create${node.name}${typeParameters}(`;
    writer.line();
    writer.block(writer.list(head, inputParameters(scope, node), `): ${type}`), () => {
      const Class = scope.name("local", "Class");
      const loaded = `${classes}["${node.name}"] ?? ${notLoaded}()`;
      writer.line(`const ${Class} = (${loaded}) as new (...args: unknown[]) => ${type};`);
      writer.line(writer.list(`return new ${Class}(`, inputArguments(scope, node), ");"));
    });
    if (node.uncached === undefined) continue;
    writer.line();
    writer.block(`export function getUncached${node.name}${typeParameters}(): ${type}`, () => {
      writer.line(`return (${classes}["uncached ${node.name}"] ?? ${notLoaded}()) as ${type};`);
    });
  }
}

/**
 * The factories as the analysis sees them. Their real signatures come out of that analysis, which
 * needs only their results: without those, `cached(createHelper())` would have the type `any`.
 */
export function factoryStubs(
  sources: readonly ts.SourceFile[],
  specifierFor: (file: string) => string,
): string {
  const lines = ["export {};"];
  for (const file of sources) {
    for (const declaration of file.statements.filter(ts.isClassDeclaration)) {
      const { name, heritageClauses, typeParameters } = declaration;
      if (name === undefined || heritageClauses === undefined) continue;
      const flags = ts.getCombinedModifierFlags(declaration);
      if (!(flags & ts.ModifierFlags.Abstract)) continue;
      const exported = flags & ts.ModifierFlags.Default ? "default" : name.text;
      const generics = typeParameters ? `<${typeParameters.map((p) => p.name.text).join()}>` : "";
      const type = `import(${JSON.stringify(specifierFor(file.fileName))}).${exported}${generics}`;
      for (const prefix of ["create", "getUncached"]) {
        lines.push(
          `export declare function ${prefix}${name.text}${generics}(...args: any[]): ${type};`,
        );
      }
    }
  }
  return lines.join("\n");
}
