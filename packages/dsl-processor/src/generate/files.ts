/** Puts the generated folder together. */
import { FRAMEWORK } from "../model/code";
import type { NodeModel } from "../model/node";
import type { Layout } from "../project/layout";
import { NODE_CLASSES, writeFactories } from "./factories";
import { writeNodeClasses } from "./node-classes";
import { NodePlan } from "./node-plan";
import { writeModule } from "./scope";

/** Texts by absolute path. */
export type GeneratedFiles = Map<string, string>;

/** Where a node's classes went, and under which names. */
export interface NodeExports {
  readonly node: NodeModel;
  readonly file: string;
  readonly base: string;
  readonly uncached: string | undefined;
}

/** Adds a file of classes for each source file that has nodes, and the factories. */
export function generateNodes(
  layout: Layout,
  nodes: readonly NodeModel[],
  files: GeneratedFiles,
): NodeExports[] {
  const bySource = new Map<string, NodeModel[]>();
  for (const node of nodes) {
    const source = node.at.source.name;
    if (!bySource.has(source)) bySource.set(source, []);
    bySource.get(source)!.push(node);
  }
  const exports = new Map<NodeModel, NodeExports>();
  for (const [source, declared] of bySource) {
    const file = layout.classesFileFor(source);
    const comment = `The states of the nodes in ${layout.relativeToRoot(source)}.`;
    const text = writeModule(layout.specifiersFrom(file), comment, (writer, scope) => {
      for (const node of declared) {
        const plan = new NodePlan(node, scope);
        writeNodeClasses(writer, plan);
        const uncached = node.uncached && plan.exportName("Uncached");
        exports.set(node, { node, file, base: plan.exportName("Gen"), uncached });
      }
    });
    files.set(file, text);
  }
  const comment = "Any file may import these factories, because this one imports only types.";
  const factories = writeModule(
    layout.specifiersFrom(layout.factoriesFile),
    comment,
    (writer, scope) => writeFactories(writer, scope, nodes),
  );
  files.set(layout.factoriesFile, factories);
  return [...exports.values()];
}

export function generateIndex(layout: Layout, exports: readonly NodeExports[]): string {
  const specifierFor = layout.specifiersFrom(layout.indexFile);
  const comment =
    "Import this once, from the language's entry point. It loads the nodes and their IR.";
  // The stamp comes first: stale classes might fail to load, with a less helpful message.
  // Loading the framework's main entry installs the compiler.
  const effects = [layout.stampFile, FRAMEWORK, layout.irFile];
  return writeModule(specifierFor, comment, (writer, scope) => {
    for (const file of effects) scope.importForEffect(file);
    writer.line();
    writer.line(`export * from ${JSON.stringify(specifierFor(layout.factoriesFile))};`);
    writer.line();
    const classes = scope.importValue(layout.factoriesFile, NODE_CLASSES);
    for (const { node, file, base, uncached } of exports) {
      writer.line(`${classes}["${node.name}"] = ${scope.importValue(file, base)};`);
      if (uncached === undefined) continue;
      writer.line(
        `${classes}["uncached ${node.name}"] = new ${scope.importValue(file, uncached)}();`,
      );
    }
    writer.line("// To the compiler, what a frozen object holds is constant.");
    writer.line(`Object.freeze(${classes});`);
  });
}
