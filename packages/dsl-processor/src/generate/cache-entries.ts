import { entryField } from "perigord/dsl/support";
import type { CachedParameter, Specialization } from "../model/node";
import { cachesOf } from "../model/specializations";
import { cachedAssumptionsOf, holdsNodes, type NodePlan } from "./node-plan";
import type { Writer } from "./writer";

/** An entry never changes. One that holds nodes is a node itself, so that they can be replaced. */
export function writeEntryClass(
  writer: Writer,
  plan: NodePlan,
  specialization: Specialization,
): void {
  const { scope, node } = plan;
  const { name } = specialization;
  const caches = cachesOf(specialization);
  const isNode = holdsNodes(specialization);
  const local = (cache: CachedParameter): string => scope.name("parameter", cache.name);
  writer.line();
  writer.line(`/** The cached values of one entry of \`${name}\`. */`);
  writer.block(
    plan.classHead(`_${name}_Entry`, isNode ? plan.framework("Node") : undefined),
    () => {
      for (const cache of caches) {
        writer.line(
          `${modifiers(plan, cache)} ${entryField(cache.name)}: ${scope.render(cache.type.code)};`,
        );
      }
      writer.line();
      const parameters = caches.map((cache) => `${local(cache)}: ${scope.render(cache.type.code)}`);
      writer.block(writer.list("constructor(", parameters, ")"), () => {
        if (isNode) writer.line("super();");
        for (const cache of caches)
          writer.line(`this.${entryField(cache.name)} = ${local(cache)};`);
      });
      writeValidityTest(writer, plan, cachedAssumptionsOf(specialization));
      if (!isNode) return;
      writer.line();
      writer.block("override getNodeName(): string", () => {
        writer.line(`return "${node.name}.${name}";`);
      });
    },
  );
}

function modifiers(plan: NodePlan, { holds }: CachedParameter): string {
  if (holds === "node") return `@${plan.framework("Child")}`;
  if (holds === "nodes") return `@${plan.framework("Children")}`;
  if (holds === "assumptions") return `${constantArray(plan)} readonly`;
  return "readonly";
}

export function constantArray(plan: NodePlan, otherOptions: string = ""): string {
  return `@${plan.framework("CompilationFinal")}({ dimensions: 1${otherOptions} })`;
}

function writeValidityTest(writer: Writer, plan: NodePlan, caches: CachedParameter[]): void {
  if (caches.length === 0) return;
  const fields = (holds: string): string[] =>
    caches.filter((cache) => cache.holds === holds).map(({ name }) => `this.${entryField(name)}`);
  writer.line();
  writer.block("isValid(): boolean", () => {
    for (const array of fields("assumptions")) {
      const each = plan.local("assumption");
      writer.line(`for (const ${each} of ${array}) if (!${each}.isValid()) return false;`);
    }
    const tests = fields("assumption").map((field) => `${field}.isValid()`);
    writer.line(`return ${tests.join(" && ") || "true"};`);
  });
}
