/**
 * Makes a kernel of an iteration, given the real values of its inputs.
 *
 * The loop writes only elements of typed arrays, so all else that does not depend on the counter or
 * on such elements is the same in every iteration. That part runs here, once; branches on it are
 * decided here; and the numbers and arrays that it yields become the kernel's arguments.
 *
 *     v1 = test x Float64NumericArray;  branch v1        decided
 *     v2 = load x "elements"                             array 0
 *     v3 = load a "value"                                scalar 0
 *     v4 = load v2 i;  v5 = v3 * v4                      the kernel
 */
import {
  type Block,
  BOOLEAN,
  contains,
  type Instruction,
  NUMBER,
  type Operand,
  type Variable,
} from "perigord/compiler";
import { isInt, type NumericStorage } from "perigord/runtime";
import type { Iteration } from "../loops/iteration";
import { Refusal } from "../refusal";
import { elementTypeOf, evaluateOnHost, UNSAFE } from "./host-values";
import type { BlockEnd, Jump, Kernel, ScalarRange, Value, ValueId, ValueType } from "./kernel";
import { type OperationName, operationOf, OPERATIONS } from "./operations";

export interface Specialization {
  readonly kernel: Kernel;
  readonly scalars: number[];
  readonly arrays: NumericStorage[];
}

/** A value that all threads share. */
class Uniform {
  /** Its place in the kernel, once that needs it. */
  id: ValueId | undefined = undefined;

  constructor(
    readonly value: unknown,
    readonly isConstant: boolean = false,
  ) {}
}

type Binding = Uniform | ValueId;

interface Edge {
  readonly jump: Jump;
  readonly inputs: Binding[];
}

export function specialize(iteration: Iteration, step: number, inputs: unknown[]): Specialization {
  const { kernel, scalars, arrays } = new Specializer(iteration, step).run(inputs);
  return { kernel, scalars, arrays };
}

class Specializer {
  readonly kernel: Kernel;
  readonly scalars: number[] = [];
  readonly arrays: NumericStorage[] = [];
  private readonly bindings = new Map<Variable, Binding>();
  /** Has an entry for each block that has been found reachable. */
  private readonly incoming = new Map<Block, Edge[]>();
  private body: ValueId[] = [];

  constructor(
    private readonly iteration: Iteration,
    step: number,
  ) {
    this.kernel = { step, values: [], blocks: [], arrays: [] };
  }

  run(inputs: unknown[]): this {
    const { order } = this.iteration.flow;
    const [counter, ...parameters] = order[0].parameters;
    this.bindings.set(counter, this.define({ kind: "counter", type: "number", inputs: [] }));
    parameters.forEach((input, index) => this.bindings.set(input, new Uniform(inputs[index])));
    for (const block of order) {
      if (this.incoming.has(block)) this.bindParameters(block);
      else if (block !== order[0]) continue;
      this.body = [];
      const isSafe = block.instructions.every((instruction) => this.visit(instruction));
      const end: BlockEnd = isSafe ? this.end(block) : { kind: "fail" };
      this.kernel.blocks.push({ id: block.id, body: this.body, end });
    }
    return this;
  }

  private bindParameters(block: Block): void {
    const edges = this.incoming.get(block)!;
    const isLoop = this.iteration.flow.loopOf(block)?.header === block;
    block.parameters.forEach((parameter, index) => {
      const first = edges[0].inputs[index];
      if (!isLoop && edges.every(({ inputs }) => isSame(inputs[index], first))) {
        this.bindings.set(parameter, first);
        return;
      }
      const sources = edges.map(({ inputs }) => this.toValue(inputs[index]));
      const type = this.typeOf(sources[0]) as ValueType;
      const phi = this.define({ kind: "phi", type, inputs: [], isLoop });
      edges.forEach(({ jump }, edge) => this.move(jump, phi, sources[edge]));
      this.bindings.set(parameter, phi);
    });
  }

  private move(jump: Jump, phi: ValueId, source: Binding): void {
    const { type, inputs } = this.kernel.values[phi];
    const value = this.toValueOf(type, source);
    inputs.push(value);
    jump.moves.push({ phi, value });
  }

  private end(block: Block): BlockEnd {
    const { terminator } = block;
    const inputs = terminator.inputs.map((input) => this.lookUp(input));
    if (terminator.kind === "jump") return this.jump(block, terminator.target, inputs);
    if (terminator.kind !== "branch") {
      return { kind: terminator.kind === "return" ? "finish" : "fail" };
    }
    const { then, otherwise } = terminator;
    if (inputs[0] instanceof Uniform) {
      return this.jump(block, inputs[0].value ? then : otherwise, []);
    }
    this.incoming.set(then, []).set(otherwise, []);
    const condition = this.truthOf(inputs[0]);
    return { kind: "branch", condition, then: then.id, otherwise: otherwise.id };
  }

  private jump(from: Block, target: Block, inputs: Binding[]): Jump {
    const isBackEdge = this.iteration.flow.isBackEdge(from, target);
    const jump: Jump = { kind: "jump", target: target.id, isBackEdge, moves: [] };
    if (isBackEdge) {
      target.parameters.forEach((phi, i) =>
        this.move(jump, this.lookUp(phi) as ValueId, inputs[i]),
      );
    } else {
      this.incoming.set(target, [...(this.incoming.get(target) ?? []), { jump, inputs }]);
    }
    return jump;
  }

  /** Tells whether a thread can get past the instruction. */
  private visit(instruction: Instruction): boolean {
    const inputs = instruction.inputs.map((input) => this.lookUp(input));
    const result = this.translate(instruction, inputs);
    this.bindings.set(instruction.result, result);
    return !(result instanceof Uniform && result.value === UNSAFE);
  }

  private translate(instruction: Instruction, inputs: Binding[]): Binding {
    const { operation } = instruction;
    const isUniform = inputs.every((input) => input instanceof Uniform);
    if (operation === "store") return this.access("store", inputs);
    if (operation === "load" && (!isUniform || isElement(inputs[0], inputs[1]))) {
      return this.access("load", inputs);
    }
    if (isUniform) {
      const values = inputs.map(({ value }) => value);
      return new Uniform(evaluateOnHost(instruction, values));
    }
    switch (operation) {
      case "test": {
        const type = this.typeOf(inputs[0]) === "number" ? NUMBER : BOOLEAN;
        return new Uniform(contains(instruction.tested!, type));
      }
      case "operator":
        return this.operator(instruction, inputs);
      case "builtin": {
        const [callee, ...args] = inputs;
        const builtin = (callee as Uniform).value as { name: string };
        if (builtin === Number && args.length === 1) return this.toValueOf("number", args[0]);
        return this.numeric(operationOf(instruction), builtin.name, args);
      }
      default:
        throw new Refusal("it calls or allocates");
    }
  }

  private operator(instruction: Instruction, inputs: Binding[]): Binding {
    const { operator } = instruction;
    const [left, right] = inputs.map((input) => this.typeOf(input));
    if (operator === "typeof") return new Uniform(left);
    if (operator === "instanceof") return new Uniform(false);
    if (operator === "toNumber") return this.toValueOf("number", inputs[0]);
    if (operator === "!") return this.append("!", [this.truthOf(inputs[0] as ValueId)]);
    if (operator === "===" || operator === "!==") {
      if (left !== right) return new Uniform(operator === "!==");
      if (left === "boolean") {
        const differs = this.append("differs", [this.toValue(inputs[0]), this.toValue(inputs[1])]);
        return operator === "!==" ? differs : this.append("!", [differs]);
      }
    }
    return this.numeric(operationOf(instruction), operator!, inputs);
  }

  private numeric(name: OperationName | undefined, label: string, inputs: Binding[]): ValueId {
    if (name === undefined || OPERATIONS[name].arity !== inputs.length) {
      throw new Refusal(`kernels have no "${label}"`);
    }
    const operands = inputs.map((input) => this.toValueOf("number", input));
    return this.append(name, operands);
  }

  private access(kind: "load" | "store", [object, ...operands]: Binding[]): ValueId {
    const storage = (object instanceof Uniform ? object.value : undefined) as NumericStorage;
    const element = elementTypeOf(storage);
    if (element === undefined) throw new Refusal("it indexes something other than a numeric array");
    if (!this.arrays.includes(storage)) {
      this.arrays.push(storage);
      this.kernel.arrays.push({ element, isWritten: false });
    }
    const array = this.arrays.indexOf(storage);
    this.kernel.arrays[array].isWritten ||= kind === "store";
    const inputs = operands.map((operand) => this.toValueOf("number", operand));
    return this.schedule({ kind, type: "number", inputs, array });
  }

  private truthOf(value: ValueId): ValueId {
    return this.typeOf(value) === "boolean" ? value : this.append("isTruthy", [value]);
  }

  private append(name: OperationName, inputs: ValueId[]): ValueId {
    return this.schedule({ kind: "operation", type: OPERATIONS[name].result, inputs, name });
  }

  private schedule(value: Value): ValueId {
    const id = this.define(value);
    this.body.push(id);
    return id;
  }

  private define(value: Value): ValueId {
    return this.kernel.values.push(value) - 1;
  }

  private lookUp(operand: Operand): Binding {
    if (operand.tag === "constant") return new Uniform(operand.value, true);
    return this.bindings.get(operand)!;
  }

  private typeOf(binding: Binding): string {
    return binding instanceof Uniform ? typeof binding.value : this.kernel.values[binding].type;
  }

  private toValueOf(type: ValueType, binding: Binding): ValueId {
    if (this.typeOf(binding) !== type) throw new Refusal("it mixes numbers with other values");
    return this.toValue(binding);
  }

  private toValue(binding: Binding): ValueId {
    if (!(binding instanceof Uniform)) return binding;
    return (binding.id ??= this.define(this.describe(binding)));
  }

  private describe({ value, isConstant }: Uniform): Value {
    if (typeof value === "boolean") return { kind: "literal", type: "boolean", inputs: [], value };
    if (typeof value !== "number") throw new Refusal("it chooses among values that are no numbers");
    if (isConstant) return { kind: "literal", type: "number", inputs: [], value };
    const index = this.scalars.push(value) - 1;
    return { kind: "scalar", type: "number", inputs: [], index, range: rangeOf(value) };
  }
}

function isSame(a: Binding, b: Binding): boolean {
  if (!(a instanceof Uniform && b instanceof Uniform)) return a === b;
  // Numbers that are equal by chance would make one more variant of the kernel.
  return a === b || (typeof a.value !== "number" && a.value === b.value);
}

function isElement(object: Uniform, key: Uniform): boolean {
  return elementTypeOf(object.value) !== undefined && key.value !== "length";
}

function rangeOf(value: number): ScalarRange {
  if (!isInt(value)) return "float";
  return (value | 0) === value ? "int32" : "integer";
}
