/**
 * The classes of one node. An instance starts as the first, and changes its prototype as it learns.
 *
 *     AddNode (the author's)
 *       AddNodeGen             the fields and the slow path; as a state, "uninitialized"
 *         AddNode_addInt       one for each specialization: tests that one alone
 *         AddNodePolymorphic   tests each active one, and runs the fallback
 *       AddNodeUncached        keeps no state
 */
import { HAS_MISSED } from "perigord/dsl/support";
import { DSL_SUPPORT } from "../model/code";
import type { Execute, Input, Specialization } from "../model/node";
import { cachesOf, replacedBy, subsumes } from "../model/specializations";
import { constantArray, writeEntryClass } from "./cache-entries";
import {
  frameType,
  isSplit,
  writeCollector,
  writeEvaluation,
  writeExecute,
  writeState,
} from "./execute";
import { fieldType, inputName, inputParameters, isStored } from "./inputs";
import { MethodBody } from "./method-body";
import {
  cachedAssumptionsOf,
  holdsNodes,
  mask,
  nodeAssumptionsOf,
  type NodePlan,
} from "./node-plan";
import { writeFastPath, writeSlowPath, writeTypeCheck, writeUncachedPath } from "./paths";
import type { Writer } from "./writer";

export function writeNodeClasses(writer: Writer, plan: NodePlan): void {
  const { node } = plan;
  for (const each of cachingCases(plan)) writeEntryClass(writer, plan, each);
  writeBaseClass(writer, plan);
  for (const each of node.specializations) {
    writeStateClass(writer, plan, `_${each.name}`, `Only \`${each.name}\` is active.`, (body) => {
      if (writeFastPath(body, each, "alone")) body.writeNoActiveCase();
    });
  }
  if (plan.needsPolymorphic) {
    const comment = "Several specializations or cache entries are active, or the fallback is.";
    writeStateClass(writer, plan, "Polymorphic", comment, (body) => {
      writeInOrder(body, plan.cases, (each) => writeFastPath(body, each, "polymorphic"));
      body.writeNoActiveCase();
    });
  }
  writeStateTable(writer, plan);
  if (node.uncached !== undefined) writeUncachedClass(writer, plan);
}

function cachingCases(plan: NodePlan): Specialization[] {
  return plan.cases.filter((each) => cachesOf(each).length > 0);
}

/** Tells whether all can fail. Those after one that cannot are left out. */
function writeInOrder(
  body: MethodBody,
  cases: readonly Specialization[],
  writePath: (specialization: Specialization) => boolean,
): boolean {
  return cases.every((each) => {
    body.writer.line(`// ${each.name}`);
    return writePath(each);
  });
}

function authorsClass(plan: NodePlan): string {
  return plan.withTypeArguments(plan.scope.render(plan.node.class));
}

function writeBaseClass(writer: Writer, plan: NodePlan): void {
  const { node, scope } = plan;
  writer.line();
  writer.line(`/** A new \`${node.name}\`, and the base of its other states. */`);
  writer.block(plan.classHead("Gen", authorsClass(plan)), () => {
    for (const input of node.inputs.filter(isStored)) {
      writer.line(`${fieldModifiers(plan, input)} ${input.name}: ${fieldType(scope, input)};`);
    }
    for (const word of new Set([...plan.bits.values()].map((bits) => bits.word))) {
      writer.line(`@${plan.framework("CompilationFinal")}({ monotonic: true }) $${word} = 0;`);
    }
    for (const each of cachingCases(plan)) {
      const decorator = holdsNodes(each)
        ? `@${plan.framework("Children")}`
        : constantArray(plan, ", monotonic: true");
      writer.line(
        `${decorator} ${plan.entriesField(each)}: ${plan.entryType(each)}[] = ${scope.importValue(DSL_SUPPORT, "NO_ENTRIES")};`,
      );
    }
    writer.line();
    writeConstructor(writer, plan);
    writeNodeName(writer, plan);
    for (const execute of node.executes) {
      writer.line();
      if (isSplit(plan, execute)) writeEvaluation(writer, plan, execute);
      writeState(writer, plan, execute, "", (body) => body.writeNoActiveCase());
    }
    for (const { origin } of node.operands) {
      if (origin.kind !== "array") continue;
      writer.line();
      writeCollector(writer, plan, origin);
    }
    writer.line();
    writeSpecialize(writer, plan);
    if (plan.canMissByType) writeCheckTypes(writer, plan);
  });
}

function fieldModifiers(plan: NodePlan, { kind, member }: Input): string {
  const override = member === "none" ? "" : " override";
  if (kind === "child") return `@${plan.framework("Child")}${override}`;
  if (kind === "children") return `@${plan.framework("Children")}${override}`;
  return `${override} readonly`.trim();
}

function writeConstructor(writer: Writer, plan: NodePlan): void {
  const { node, scope } = plan;
  const name = (input: Input): string => inputName(scope, node, input);
  const inherited = node.inputs.filter((input) => !isStored(input));
  writer.block(writer.list("constructor(", inputParameters(scope, node), ")"), () => {
    const args = inherited.map((input) => `${input.kind === "rest" ? "..." : ""}${name(input)}`);
    writer.line(`super(${args.join(", ")});`);
    for (const input of node.inputs.filter(isStored)) {
      if (input.count !== undefined) {
        const message = `${node.name} takes ${input.count} ${input.name}, not \${${name(input)}.length}.`;
        writer.block(`if (${name(input)}.length !== ${input.count})`, () => {
          writer.line(`throw new RangeError(\`${message}\`);`);
        });
      }
      writer.line(
        `this.${input.name} = ${name(input)}${input.kind === "children" ? ".slice()" : ""};`,
      );
    }
  });
}

function writeNodeName(writer: Writer, { node }: NodePlan): void {
  if (node.namesItself) return;
  writer.line();
  writer.block("override getNodeName(): string", () => writer.line(`return "${node.name}";`));
}

function writeSpecialize(writer: Writer, plan: NodePlan): void {
  const { node, scope, states } = plan;
  const body = new MethodBody(plan, undefined);
  for (const each of node.specializations) {
    const retain = `${states}.retain(this, "${each.name}"`;
    for (const name of nodeAssumptionsOf(each)) {
      body.writer.line(`if (!this.${name}.isValid()) ${retain}, []);`);
    }
    if (cachedAssumptionsOf(each).length === 0) continue;
    const entry = plan.local("entry");
    const valid = `this.${plan.entriesField(each)}.filter((${entry}) => ${entry}.isValid())`;
    body.writer.line(`${retain}, ${valid});`);
  }
  if (writeInOrder(body, plan.cases, (each) => writeSlowPath(body, each))) {
    if (plan.canMissByType) body.writer.line(`this.$state |= ${mask(HAS_MISSED)};`);
    body.writeUnsupported(true);
  }

  const parameters = plan.operandNames.map((name) => `${name}: unknown`);
  if (plan.passesFrame) parameters.unshift(`${plan.local("frame")}: ${frameType(plan)}`);
  const result = (node.executes.length === 1 && node.executes[0].result) || ["unknown"];
  writer.line(
    "/** The slow path: activates the first specialization that applies, and runs it. */",
  );
  writer.line(`@${plan.framework("Suspendable")}`);
  writer.block(writer.list("$specialize(", parameters, `): ${scope.render(result)}`), () => {
    writer.append(body.writer);
  });
}

function writeCheckTypes(writer: Writer, plan: NodePlan): void {
  const body = new MethodBody(plan, undefined);
  for (const each of plan.cases) writeTypeCheck(body, each);
  body.writeUnsupported(true);
  const parameters = plan.operandNames.map((name) => `${name}: unknown`);
  writer.line();
  writer.line("/** Throws unless some specialization takes these types. */");
  writer.line(`@${plan.framework("NeverInline")}`);
  writer.block(writer.list("$checkTypes(", parameters, "): void"), () =>
    writer.append(body.writer),
  );
}

function writeStateClass(
  writer: Writer,
  plan: NodePlan,
  suffix: string,
  comment: string,
  writeDispatch: (body: MethodBody) => void,
): void {
  writer.line();
  writer.line(`/** ${comment} */`);
  writer.block(plan.classHead(suffix, plan.withTypeArguments(plan.exportName("Gen"))), () => {
    for (const [index, execute] of plan.node.executes.entries()) {
      if (index > 0) writer.line();
      if (suffix === "Polymorphic" && cachingCases(plan).length > 0) {
        writer.line(`@${plan.framework("ExplodeLoop")}`);
      }
      writeState(writer, plan, execute, "override ", writeDispatch);
    }
  });
}

function writeStateTable(writer: Writer, plan: NodePlan): void {
  const polymorphic = plan.needsPolymorphic ? plan.exportName("Polymorphic") : "undefined";
  const created = `new ${plan.scope.importValue(DSL_SUPPORT, "NodeStates")}(${plan.exportName("Gen")}, ${polymorphic}`;
  writer.line();
  writer.line(`export const ${plan.states} = ${created}, [`);
  writer.depth++;
  for (const each of plan.cases) writer.line(writer.list("{ ", layoutOf(plan, each), " },"));
  writer.depth--;
  writer.line("]);");
}

function layoutOf(plan: NodePlan, specialization: Specialization): string[] {
  const { node } = plan;
  const { word, active, excluded } = plan.bits.get(specialization)!;
  const quoted = (names: string[]): string => `[${names.map((name) => `"${name}"`).join(", ")}]`;
  const caches = cachesOf(specialization).map(({ name }) => name);
  const replaced = [...replacedBy(node, specialization)];
  const isFallback = node.fallbacks.includes(specialization);
  const isGeneric = isFallback || cachingCases(plan).some(({ name }) => replaced.includes(name));
  const properties = [
    `name: "${specialization.name}"`,
    word !== "state" && `word: "$${word}"`,
    `active: ${mask(active)}`,
    excluded !== 0 && `excluded: ${mask(excluded)}`,
    !isFallback && `alone: ${plan.exportName(`_${specialization.name}`)}`,
    caches.length > 0 &&
      `cache: { field: "${plan.entriesField(specialization)}", values: ${quoted(caches)} }`,
    replaced.length > 0 && `replaces: ${quoted(replaced)}`,
    isGeneric && "isGeneric: true",
  ];
  return properties.filter((property) => property !== false);
}

function writeUncachedClass(writer: Writer, plan: NodePlan): void {
  const { node, scope } = plan;
  // With nothing remembered, a special case is no faster than the general one that replaces it.
  const isNeeded = (special: Specialization): boolean =>
    !node.specializations.some(
      (general) => replacedBy(node, general).has(special.name) && subsumes(node, general, special),
    );
  const writeDispatch = (body: MethodBody): void => {
    const cases = plan.cases.filter(isNeeded);
    if (!writeInOrder(body, cases, (each) => writeUncachedPath(body, each))) return;
    body.writer.line(`${plan.framework("transferToInterpreter")}();`);
    body.writeUnsupported(false);
  };
  writer.line();
  writer.line(`/** The \`${node.name}\` that keeps no state, and that everyone shares. */`);
  writer.block(plan.classHead("Uncached", authorsClass(plan)), () => {
    for (const input of node.inputs.filter(({ member }) => member === "abstract")) {
      writer.line(`declare readonly ${input.name}: ${fieldType(scope, input)};`);
    }
    writer.block("constructor()", () => writer.line("super();"));
    writeNodeName(writer, plan);
    for (const execute of node.executes) {
      writer.line();
      if (execute.arguments.length < node.operands.length) writeRefusal(writer, plan, execute);
      else writeExecute(writer, plan, execute, writeDispatch);
    }
  });
}

function writeRefusal(writer: Writer, { node }: NodePlan, { name }: Execute): void {
  writer.block(`override ${name}(): never`, () => {
    writer.line(
      `throw new Error("The uncached ${node.name} has no children for ${name} to run.");`,
    );
  });
}
