/** Builds residual graphs by hand, and runs them as JavaScript would, with and without offloading. */
import {
  ANY,
  applyOperator,
  type Block,
  Constant,
  contains,
  ControlFlow,
  Graph,
  type Instruction,
  type Operand,
  type Operation,
  type Operator,
  typeOfValue,
  Variable,
} from "perigord/compiler";
import { createOffloader, type Driver } from "perigord/ptx-offload";
import type { Context, EngineEvent, Node } from "perigord/runtime";
import { InterpretingDriver } from "./interpreting-driver";

/** A variable, or else the value of a constant. */
export type Input = unknown;

export class Builder {
  readonly graph = new Graph();
  block = this.graph.entry;

  op(left: Input, operator: Operator, ...right: Input[]) {
    return this.append("operator", [left, ...right], operator);
  }

  builtin(...inputs: Input[]) {
    return this.append("builtin", inputs);
  }

  load(object: Input, key: Input) {
    return this.append("load", [object, key]);
  }

  store(object: Input, key: Input, value: Input) {
    this.append("store", [object, key, value]);
  }

  /** Ends the program, with `result`, unless `condition` holds. */
  guard(condition: Input, result: Input = "exit") {
    const [then, otherwise] = this.branch(condition);
    otherwise.terminator = { kind: "return", inputs: [operand(result)] };
    this.block = then;
  }

  checked(left: Input, operator: Operator, right: Input) {
    let result = this.op(left, operator, right);
    if (operator !== "+" && operator !== "-") result = this.op(result, "+", 0);
    this.guard(this.builtin(Number.isSafeInteger, result), "overflow");
    return result;
  }

  choose(condition: Input, ...arms: (() => Input)[]) {
    const merge = this.merge(1);
    this.branch(condition).forEach((block, index) => {
      this.block = block;
      this.jump(merge, [arms[index]()]);
    });
    this.block = merge;
    return merge.parameters[0];
  }

  /** Returns the loop's variables as they are after it. */
  loop(
    initial: Input[],
    condition: (...variables: Variable[]) => Input,
    body: (...variables: Variable[]) => Input[],
  ) {
    const header = this.merge(initial.length);
    header.loopNode = {} as Node;
    this.jump(header, initial);
    this.block = header;
    const [then, otherwise] = this.branch(condition(...header.parameters));
    this.block = then;
    this.jump(header, body(...header.parameters));
    this.block = otherwise;
    return header.parameters;
  }

  /** `for (i = 0; i < limit; i++) body(i)` */
  count(limit: Input, body: (i: Variable) => void) {
    const step = (i: Variable) => (body(i), [this.checked(i, "+", 1)]);
    return this.loop([0], (i) => this.op(i, "<", limit), step)[0];
  }

  private merge(parameters: number) {
    const block = this.graph.newBlock();
    block.parameters = Array.from({ length: parameters }, () => this.graph.newVariable(ANY));
    return block;
  }

  private jump(target: Block, inputs: Input[]) {
    this.block.terminator = { kind: "jump", inputs: inputs.map(operand), target };
  }

  private branch(condition: Input) {
    const [then, otherwise] = [this.graph.newBlock(), this.graph.newBlock()];
    this.block.terminator = { kind: "branch", inputs: [operand(condition)], then, otherwise };
    return [then, otherwise];
  }

  private append(operation: Operation, inputs: Input[], operator?: Operator) {
    const effect = operation === "store" ? "write" : operation === "load" ? "read" : "none";
    return this.graph.append(this.block, operation, inputs.map(operand), ANY, effect, operator);
  }
}

function operand(input: Input): Operand {
  return input instanceof Variable ? input : new Constant(input);
}

/* eslint-disable-next-line @typescript-eslint/no-explicit-any -- Graphs are untyped. */
function execute({ operation, operator, tested }: Instruction, [a, b, ...rest]: any[]) {
  if (operation === "operator") return applyOperator(operator!, a, b);
  if (operation === "test") return contains(tested!, typeOfValue(a));
  if (operation === "load") return a[b];
  if (operation === "store") return (a[b] = rest[0]);
  if (operation === "call") return a.apply(b, rest);
  return a(b, ...rest);
}

function runGraph(graph: Graph, args: unknown[]) {
  const values: unknown[] = [];
  const read = (input: Operand) => (input instanceof Variable ? values[input.id] : input.value);
  for (let block = graph.entry, inputs = args; ;) {
    block.parameters.forEach(({ id }, index) => (values[id] = inputs[index]));
    for (const step of block.instructions) {
      values[step.result.id] = execute(step, step.inputs.map(read));
    }
    const { terminator } = block;
    inputs = terminator.inputs.map(read);
    if (terminator.kind === "jump") block = terminator.target;
    else if (terminator.kind !== "branch") return inputs[0];
    else block = inputs[0] ? terminator.then : terminator.otherwise;
  }
}

/** Builds a function of `program.length - 1` arguments; what it returns is the result. */
export type Program = (builder: Builder, ...parameters: Variable[]) => Input;

function build(program: Program) {
  const builder = new Builder();
  const { graph } = builder;
  graph.entry.parameters = Array.from({ length: program.length - 1 }, () => graph.newVariable(ANY));
  const result = operand(program(builder, ...graph.entry.parameters));
  builder.block.terminator = { kind: "return", inputs: [result] };
  return graph;
}

/** A program whose first loop has been offered to the offloader. */
export class Offloaded {
  readonly messages: string[] = [];
  readonly kernels: string[] = [];
  private readonly graph: Graph;
  private readonly reference: Graph;

  constructor(program: Program, driver: Driver = new InterpretingDriver(), minimumIterations = 2) {
    this.reference = build(program);
    this.graph = build(program);
    const listener = (event: EngineEvent) => {
      if (event.kind === "offload") this.messages.push(event.message);
      if (event.kind === "kernel") this.kernels.push(event.ptx);
    };
    const flow = new ControlFlow(this.graph);
    const offloader = createOffloader({ driver, minimumIterations });
    offloader.offload(flow.loops[0], flow, this.graph, { listener } as Context);
  }

  /** Checks the result, and the arguments afterwards, against a run without offloading. */
  check(makeArguments: () => unknown[]) {
    const [actual, expected] = [this.graph, this.reference].map((graph) => {
      const args = makeArguments();
      return [runGraph(graph, args), ...args.map(contents)];
    });
    expect(actual).toEqual(expected);
    return this;
  }

  /** The messages, with those of launches cut down to "gpu". */
  get outcomes() {
    return this.messages.map((text) => text.replace(/^ran on (gpu).*|^stayed on the cpu: /, "$1"));
  }
}

function contents(value: unknown) {
  return ArrayBuffer.isView(value) ? [...(value as Float64Array)] : value;
}

export function ramp(length: number) {
  return Float64Array.from({ length }, (_, index) => index / 3 + 1);
}

export const saxpy: Program = (b, n, a, x, y) =>
  b.count(n, (i) => b.store(y, i, b.op(b.op(a, "*", b.load(x, i)), "+", b.load(y, i))));
