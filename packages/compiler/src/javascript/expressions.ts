/** Turns instructions into expressions, nesting those whose result is used just once. */
import type { ControlFlow } from "../graph/control-flow";
import { mayWrite } from "../graph/effects";
import type { Block, Instruction, Operand, Variable } from "../graph/graph";
import { Kind, KINDS_BY_TYPEOF, type Type } from "../graph/types";
import { factoryOf, nameHint, isValueType, type Operator } from "perigord/ir";
import { JsText, js } from "./js-text";
import type { ConstantPool } from "./constant-pool";
import { variableName } from "./print";
import type { Fragment } from "./statements";

const MAX_NESTING = 8;

export class Expressions {
  private readonly useCounts = new Map<Operand, number>();
  private readonly nested = new Set<Operand>();
  /** Objects whose hidden class V8 checks anyway, against a short list. */
  private readonly loadedFrom = new Set<Operand>();
  private readonly mentioned: Variable[] = [];

  constructor(
    flow: ControlFlow,
    private readonly pool: ConstantPool,
  ) {
    for (const block of flow.order) {
      for (const { operation, inputs } of block.instructions) {
        this.countUses(inputs);
        const [object] = inputs;
        if (operation === "load" && object.tag === "variable" && object.hint !== "many shapes")
          this.loadedFrom.add(object);
      }
      this.countUses(block.terminator.inputs);
    }
    for (const block of flow.order) this.chooseNested(block, flow);
  }

  isUsed(variable: Variable): boolean {
    return this.useCounts.has(variable);
  }

  /** Whether the instruction is written where its result is used, with no statement of its own. */
  isNested({ result }: Instruction): boolean {
    return this.nested.has(result);
  }

  /** Pairs code with the variables that have been written since the last fragment. */
  fragment(code: JsText): Fragment {
    return { code, variables: this.mentioned.splice(0) };
  }

  /** An expression that may stand alone, as an argument or after `=`. */
  expression(operand: Operand): JsText {
    if (operand.tag === "constant") return this.pool.refer(operand);
    if (this.nested.has(operand)) return this.compute(operand.definition!);
    this.mentioned.push(operand);
    return variableName(operand);
  }

  /**
   * The negation of an operand. Only the truthiness of a condition matters, so its negation need
   * not be a boolean.
   */
  negation(operand: Operand, isCondition: boolean = false): JsText {
    const inner = this.nested.has(operand) ? (operand as Variable).definition : undefined;
    if (inner?.operator === "!" && (isCondition || inner.inputs[0].type.kinds === Kind.Boolean))
      return this.expression(inner.inputs[0]);
    if (inner?.operator === "===") return this.operator("!==", inner.inputs);
    const word = inner?.operation === "test" ? typeofWord(inner.tested!) : undefined;
    if (inner?.tested?.kinds === Kind.Undefined)
      return js`${this.term(inner.inputs[0])} !== undefined`;
    if (word !== undefined) return js`typeof ${this.term(inner!.inputs[0])} !== ${word}`;
    return js`!${this.term(operand)}`;
  }

  list(operands: readonly Operand[]): JsText {
    return JsText.join(operands.map((operand) => this.expression(operand)));
  }

  compute({ operation, inputs, operator, tested, result }: Instruction): JsText {
    const [first, second, third] = inputs;
    switch (operation) {
      case "operator":
        if (result.hint === "bounds check" && this.nested.has(second)) {
          // V8 checks the bounds of an access anyway, and shares that check with this one.
          return js`${this.member((second as Variable).definition!.inputs[0], first)} !== undefined`;
        }
        return operator === "!" ? this.negation(first) : this.operator(operator!, inputs);
      case "test":
        return this.test(first, tested!);
      case "builtin": {
        const call = js`${this.term(first)}(${this.list(inputs.slice(1))})`;
        if (!isSafeIntegerTest(first, second)) return call;
        // V8 drops this test where it has seen only small integers; the full one is far slower.
        return js`(${this.term(second)} | 0) === ${this.term(second)} || ${call}`;
      }
      case "load":
        return this.member(first, second);
      case "store":
        return js`${this.member(first, second)} = ${this.expression(third)}`;
      case "call":
        return this.call(inputs);
      case "new":
        return this.construction(first, inputs.slice(1));
      case "array":
        return js`[${this.list(inputs)}]`;
      case "object":
        return this.object(inputs);
    }
  }

  private countUses(inputs: readonly Operand[]): void {
    for (const input of inputs) {
      if (input.tag === "variable") this.useCounts.set(input, (this.useCounts.get(input) ?? 0) + 1);
    }
  }

  /** An instruction can move down to its one user, as long as a read passes no write. */
  private chooseNested({ instructions, terminator }: Block, flow: ControlFlow): void {
    const users = new Map<Operand, { writes: number; depth: number }>();
    // A back edge assigns the header's parameters one by one, so nothing it passes may read them.
    const isBackEdge =
      terminator.kind === "jump" && flow.loopOf(terminator.target)?.header === terminator.target;
    if (!isBackEdge)
      for (const input of terminator.inputs) users.set(input, { writes: 0, depth: 0 });
    let writes = 0;
    for (const instruction of instructions.toReversed()) {
      const { result, effect, inputs } = instruction;
      const user = this.useCounts.get(result) === 1 ? users.get(result) : undefined;
      if (mayWrite(effect)) writes++;
      const canMove = effect === "none" || (effect === "read" && user?.writes === writes);
      const isNested = user !== undefined && user.depth < MAX_NESTING && canMove;
      if (isNested) this.nested.add(result);
      if (repeatsInput(instruction)) continue;
      const place = isNested
        ? { writes: user.writes, depth: user.depth + 1 }
        : { writes, depth: 0 };
      for (const input of inputs) users.set(input, place);
    }
  }

  /** An expression that may stand beside an operator or before a dot. */
  private term(operand: Operand): JsText {
    const code = this.expression(operand);
    if (!this.nested.has(operand)) return code;
    const { operation } = (operand as Variable).definition!;
    return operation === "load" ? code : js`(${code})`;
  }

  private operator(operator: Operator, [left, right]: readonly Operand[]): JsText {
    switch (operator) {
      case "~":
        return js`~${this.term(left)}`;
      case "negate":
        return js`-${this.term(left)}`;
      case "toNumber":
        return js`+${this.term(left)}`;
      case "typeof":
        return js`typeof ${this.term(left)}`;
      case "toText":
        return JsText.template(this.expression(left));
      case "delete":
        return js`delete ${this.member(left, right)}`;
      default:
        return js`${this.term(left)} ${JsText.operator(operator)} ${this.term(right)}`;
    }
  }

  private test(operand: Operand, type: Type): JsText {
    const value = this.term(operand);
    const tests: JsText[] = [];
    for (const [word, kinds] of KINDS_BY_TYPEOF) {
      if ((kinds & (Kind.Undefined | Kind.Object)) !== 0 || (type.kinds & kinds) === 0) continue;
      tests.push(js`typeof ${value} === ${JsText.literal(word as string)}`);
    }
    if (type.kinds & Kind.Undefined) tests.push(js`${value} === undefined`);
    if (type.kinds & Kind.Null) tests.push(js`${value} === null`);
    if (type.kinds & Kind.Object)
      tests.push(this.testClass(value, type, this.loadedFrom.has(operand)));
    return JsText.join(tests, " || ");
  }

  private testClass(value: JsText, type: Type, isLoadedFrom: boolean): JsText {
    if (type.class === undefined) return js`typeof ${value} === "object" && ${value} !== null`;
    const name = this.pool.bind(type.class);
    const isInstance = js`${value} instanceof ${name}`;
    if (!isLoadedFrom && (!type.exact || isValueType(type.class.prototype))) return isInstance;
    // V8 reads `constructor` from the hidden class, which the loads that follow must check anyway.
    // It does not do so for `value?.constructor`.
    const isExact = js`${value} !== null && ${value} !== undefined && ${value}.constructor === ${name}`;
    return type.exact ? isExact : js`${isExact} || ${isInstance}`;
  }

  /** The key as an identifier, if it may be written after a dot. */
  private fieldName(key: Operand): JsText | undefined {
    if (key.tag !== "constant" || typeof key.value !== "string") return undefined;
    const isSafe = this.pool.literals.has(key.value) && JsText.isIdentifier(key.value);
    return isSafe ? JsText.identifier(key.value) : undefined;
  }

  private member(object: Operand, key: Operand): JsText {
    const base =
      object.tag === "constant" && typeof object.value === "number"
        ? js`(${this.term(object)})`
        : this.term(object);
    const name = this.fieldName(key);
    return name === undefined ? js`${base}[${this.expression(key)}]` : js`${base}.${name}`;
  }

  private call([callee, receiver, ...args]: readonly Operand[]): JsText {
    const load = this.nested.has(callee) ? (callee as Variable).definition! : undefined;
    const isMember = load?.operation === "load";
    if (isMember && load.inputs[0] === receiver)
      return js`${this.term(callee)}(${this.list(args)})`;
    if (receiver.tag === "constant" && receiver.value === undefined) {
      const unbound = isMember ? js`(0, ${this.term(callee)})` : this.term(callee);
      return js`${unbound}(${this.list(args)})`;
    }
    return js`${this.term(callee)}.call(${this.list([receiver, ...args])})`;
  }

  private construction(type: Operand, args: readonly Operand[]): JsText {
    const known = type.tag === "constant" ? type.value : undefined;
    const factory = factoryOf(known, args.length);
    if (factory !== undefined)
      return js`${this.pool.bind(factory, `new${nameHint(known)}`)}(${this.list(args)})`;
    const callee = this.nested.has(type) ? js`(${this.expression(type)})` : this.expression(type);
    return js`new ${callee}(${this.list(args)})`;
  }

  private object(pairs: readonly Operand[]): JsText {
    const fields: JsText[] = [];
    for (let index = 0; index < pairs.length; index += 2) {
      const name = this.fieldName(pairs[index]);
      const key =
        name === undefined || name.text === "__proto__"
          ? js`[${this.expression(pairs[index])}]`
          : name;
      fields.push(js`${key}: ${this.expression(pairs[index + 1])}`);
    }
    return js`({ ${JsText.join(fields)} })`;
  }
}

/** The word that `typeof` gives for exactly the values of a type, if there is one. */
function typeofWord({ kinds }: Type): JsText | undefined {
  const found = [...KINDS_BY_TYPEOF].find(
    (entry) => entry[1] === kinds && (kinds & (Kind.Object | Kind.Undefined)) === 0,
  );
  return found && JsText.literal(found[0] as string);
}

function isSafeIntegerTest(callee: Operand, argument: Operand | undefined): boolean {
  return (
    callee.tag === "constant" &&
    callee.value === Number.isSafeInteger &&
    argument?.type.kinds === Kind.Number
  );
}

function repeatsInput({ operation, inputs }: Instruction): boolean {
  return (
    operation === "test" || (operation === "builtin" && isSafeIntegerTest(inputs[0], inputs[1]))
  );
}
