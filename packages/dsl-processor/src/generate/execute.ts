/** The `execute` methods: they get the operands, and then do what the node's state calls for. */
import { parametersUsedBy, parameterUse } from "../model/code";
import { type ArrayOrigin, type Execute, FRAME, type Operand } from "../model/node";
import { MethodBody } from "./method-body";
import type { NodePlan } from "./node-plan";
import type { Writer } from "./writer";

type DispatchWriter = (body: MethodBody) => void;

/**
 * Whether an `execute` only runs the children, and leaves the rest to a `$dispatch` method. That
 * method needs no frame, so baseline code can call it for the cases that it has not inlined.
 */
export function isSplit({ node, passesFrame }: NodePlan, execute: Execute): boolean {
  return !passesFrame && execute.arguments.length < node.operands.length;
}

/** Writes the `execute` that all states of a split node share. */
export function writeEvaluation(writer: Writer, plan: NodePlan, execute: Execute): void {
  writeExecute(writer, plan, execute, (body) => {
    body.writer.line(`return this.${dispatchName(execute)}(${plan.operandNames.join(", ")});`);
  });
  writer.line();
}

/** Writes the method that differs from one state to the next. */
export function writeState(
  writer: Writer,
  plan: NodePlan,
  execute: Execute,
  modifier: "" | "override ",
  writeDispatch: DispatchWriter,
): void {
  if (!isSplit(plan, execute)) return writeExecute(writer, plan, execute, writeDispatch);
  const parameters = plan.operandNames.map((name) => `${name}: unknown`);
  const head = `${modifier}${dispatchName(execute)}(`;
  const dispatch = dispatchOf(plan, execute, writeDispatch);
  writer.block(writer.list(head, parameters, `): ${resultOf(plan, execute)}`), () => {
    writeBody(writer, dispatch);
  });
}

/** Operands are `unknown`, so that TypeScript's structural narrowing cannot misjudge a test. */
export function writeExecute(
  writer: Writer,
  plan: NodePlan,
  execute: Execute,
  writeDispatch: DispatchWriter,
): void {
  const evaluation = new MethodBody(plan, execute);
  for (const [index, operand] of plan.node.operands.entries()) {
    if (index < execute.arguments.length) continue;
    const value = evaluate(evaluation, operand, index);
    evaluation.writer.line(`const ${plan.operandNames[index]}: unknown = ${value};`);
  }
  const dispatch = dispatchOf(plan, execute, writeDispatch);

  const parameters = execute.arguments.map(
    ({ isOptional }, index) => `${plan.operandNames[index]}${isOptional ? "?" : ""}: unknown`,
  );
  if (execute.frame !== undefined) {
    const name = plan.local(evaluation.usesFrame || dispatch.usesFrame ? "frame" : "_frame");
    parameters.unshift(`${name}: ${plan.scope.render(execute.frame)}`);
  }
  const head = `override ${execute.name}(`;
  writer.block(writer.list(head, parameters, `): ${resultOf(plan, execute)}`), () => {
    writer.append(evaluation.writer);
    writeBody(writer, dispatch);
  });
}

function dispatchName({ name }: Execute): string {
  return name.replace("execute", () => "$dispatch");
}

function resultOf(plan: NodePlan, { result }: Execute): string {
  return plan.scope.render(result ?? ["void"]);
}

function dispatchOf(plan: NodePlan, execute: Execute, writeDispatch: DispatchWriter): MethodBody {
  const dispatch = new MethodBody(plan, execute);
  writeDispatch(dispatch);
  return dispatch;
}

function writeBody(writer: Writer, { plan, words, writer: body }: MethodBody): void {
  for (const word of words) writer.line(`const ${plan.local(word)} = this.$${word};`);
  writer.append(body);
}

function evaluate(body: MethodBody, { origin }: Operand, index: number): string {
  if (origin.kind === "argument") throw new Error("Every execute takes the leading operands.");
  if (origin.kind === "flag") return body.onOperands(origin.predicate);
  let value: string;
  if (origin.kind === "array") {
    const args = inputsOf(origin).map((i) => body.onOperands([parameterUse(i)]));
    value = `this.$${origin.child}Values(${args.join(", ")})`;
  } else {
    const element = origin.index === undefined ? "" : `[${origin.index}]!`;
    value = `this.${origin.child}${element}${body.onOperands(origin.call)}`;
  }
  return origin.isConditional
    ? `${body.plan.operandNames[index - 1]} ? ${value} : undefined`
    : value;
}

function inputsOf({ call }: ArrayOrigin): number[] {
  return [...new Set(parametersUsedBy(call))];
}

/** The type of the frame that the node's own methods pass among themselves. */
export function frameType(plan: NodePlan): string {
  return plan.scope.render(plan.node.executes.find(({ frame }) => frame)?.frame ?? ["never"]);
}

/** Writes the method that runs an array of children and collects their values. */
export function writeCollector(writer: Writer, plan: NodePlan, origin: ArrayOrigin): void {
  const body = new MethodBody(plan, undefined);
  const parameters = inputsOf(origin).map((index) =>
    index === FRAME
      ? `${body.frame()}: ${frameType(plan)}`
      : `${plan.operandNames[index]}: unknown`,
  );
  const [children, values, i] = ["children", "values", "i"].map((name) => plan.local(name));
  writer.line(`@${plan.framework("ExplodeLoop")}`);
  writer.block(`$${origin.child}Values(${parameters.join(", ")}): unknown[]`, () => {
    writer.line(`const ${children} = this.${origin.child};`);
    const filledArray = plan.framework("filledArray");
    writer.line(`const ${values} = ${filledArray}<unknown>(${children}.length, undefined);`);
    writer.block(`for (let ${i} = 0; ${i} < ${children}.length; ${i}++)`, () => {
      writer.line(`${values}[${i}] = ${children}[${i}]!${body.onOperands(origin.call)};`);
    });
    writer.line(`return ${values};`);
  });
}
