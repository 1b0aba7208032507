/**
 * Works out where each of a node's operands comes from.
 *
 *     execute(frame, receiver)   @NodeChild("left")   @NodeChild("right") with a @ShortCircuit
 *     receiver                   left                 hasRight, right
 */
import type { ts } from "ts-morph";
import { suggest } from "../diagnostics/suggest";
import { type Code, code, joinCode, parameterUse } from "../model/code";
import { type Execute, FRAME, type Operand } from "../model/node";
import { ARRAY, covers, isTop, type NominalType, UNDEFINED } from "../model/types";
import { readString } from "./constants";
import { isBooleanResult } from "./guards";
import type { Child } from "./inputs";
import {
  executeMethodsOf,
  type Method,
  type NodeClass,
  returnsValue,
  valueParameters,
} from "./node-class";
import { reportPrivate } from "./reader";
import { hasModifier, HIDDEN_FROM_OTHERS, isPrivate, locate } from "./syntax";
import { nameType } from "./type-names";

export function isSpread(child: Child): boolean {
  return child.input.kind === "children" && !child.asArray;
}

export class OperandReader {
  private readonly operands: Operand[] = [];
  private readonly shortCircuits = new Map<string, Method>();

  constructor(
    private readonly node: NodeClass,
    private readonly children: readonly Child[],
    private readonly executes: readonly Execute[],
  ) {
    this.readShortCircuits();
  }

  /** `undefined` if the node cannot supply `arity` operands. `at` is a method that takes them. */
  read(arity: number, at: ts.Node): Operand[] | undefined {
    const { node, children, executes } = this;
    const spreads = children.filter(isSpread);
    const fixed = children.length - spreads.length + this.shortCircuits.size;
    const fewest = Math.min(...executes.map((execute) => execute.arguments.length));
    const most = Math.max(...executes.map((execute) => execute.arguments.length));
    const passed = spreads.length > 0 ? fewest : arity - fixed;
    const spreadCount = arity - fixed - passed;
    if (spreads.length > 1) {
      const message = "Two arrays of children leave it open which operand is whose.";
      node.reader.report(
        "arityMismatch",
        spreads[1].decorator,
        message,
        "Give one `asArray: true`.",
      );
      return undefined;
    }
    if (passed < 0 || passed > fewest || spreadCount < 0 || (most > arity && fixed === 0)) {
      node.reader.report(
        "arityMismatch",
        at,
        `This takes ${arity} operands, but ${node.name} has ${fixed} from its children and ` +
          `${fewest} from the arguments of execute.`,
        "Give it one parameter for each argument of execute and each @NodeChild, " +
          "and a flag before each short-circuited child.",
      );
      return undefined;
    }
    for (const { name } of executes[0].arguments.slice(0, passed)) {
      this.add(name, [], { kind: "argument" });
    }
    for (const child of children) {
      if (!this.addChild(child, spreadCount)) return undefined;
    }
    return this.operands;
  }

  private add(name: string, supplied: NominalType, origin: Operand["origin"]): void {
    const index = this.operands.length;
    const passed = this.executes.flatMap((execute) => execute.arguments[index]?.type ?? []);
    this.operands.push({ name, type: [...supplied, ...passed], origin });
  }

  private addChild(child: Child, spreadCount: number): boolean {
    const { checker } = this.node.reader;
    const { name } = child.input;
    const predicate = this.shortCircuits.get(name);
    const args = this.executeWith(child);
    const execute = args && this.findExecute(child);
    if (execute === undefined || args === undefined) return false;
    const call = this.callWith(execute, args, "badExecuteWith", child.decorator);
    if (predicate !== undefined) this.addFlag(name, predicate, checker.getBooleanType());
    const isConditional = predicate !== undefined;
    const skipped = isConditional ? UNDEFINED : [];
    const type = [...this.node.values.nominal(execute.result), ...skipped];
    const origin = { child: name, call, isConditional };
    if (child.asArray) {
      this.add(name, [...ARRAY, ...skipped], { kind: "array", ...origin });
    } else if (isSpread(child)) {
      for (let index = 0; index < spreadCount; index++) {
        this.add(`${name}${index}`, type, { kind: "child", index, ...origin });
      }
    } else {
      this.add(name, type, { kind: "child", index: undefined, ...origin });
    }
    return true;
  }

  private addFlag(child: string, method: Method, boolean: ts.Type): void {
    const { declaration } = method;
    const count = valueParameters(method).length;
    if (count > this.operands.length || !isBooleanResult(this.node.reader.checker, method.result)) {
      this.node.reader.report(
        "badShortCircuit",
        declaration,
        `"${method.name}" is not a predicate over the operands before "${child}".`,
        `Let it take at most ${this.operands.length} values, and return a boolean.`,
      );
    }
    const args = this.operands.slice(0, count).map((_, index) => index);
    const predicate = code`this${this.callWith(method, args, "badShortCircuit", declaration)}`;
    const origin = { kind: "flag", predicate, at: locate(declaration) } as const;
    this.add(
      `has${child[0].toUpperCase()}${child.slice(1)}`,
      this.node.values.nominal(boolean),
      origin,
    );
  }

  /** Writes `.method(frame, …)` on operands, which nothing tests on the way. */
  private callWith(
    method: Method,
    operands: readonly number[],
    error: "badExecuteWith" | "badShortCircuit",
    at: ts.Node,
  ): Code {
    const { reader, values } = this.node;
    const args = operands.map((operand, index): Code => {
      const { name, type } = valueParameters(method)[index];
      const accepted = values.nominal(type);
      if (!covers(accepted, this.operands[operand].type)) {
        reader.report(
          error,
          at,
          `"${method.name}" takes ${name} as ${reader.checker.typeToString(type)}, but ` +
            `"${this.operands[operand].name}" can be something else.`,
          `Widen the type of ${name} to all that it can be given.`,
        );
      }
      const value = [parameterUse(operand)];
      return isTop(accepted) ? value : code`${value} as ${nameType(reader, type) ?? "never"}`;
    });
    if (method.takesFrame) args.unshift([parameterUse(FRAME)]);
    return code`.${method.name}(${joinCode(args, ", ")})`;
  }

  private findExecute({ input, type, executeWith, decorator }: Child): Method | undefined {
    const { checker, report } = this.node.reader;
    const fitting = executeMethodsOf(checker, type)
      .filter((method) => valueParameters(method).length === executeWith.length)
      .filter((method) => !hasModifier(method.declaration, HIDDEN_FROM_OTHERS));
    const giving = fitting.filter(returnsValue);
    const execute = giving.find(({ name }) => name === "execute") ?? giving[0] ?? fitting[0];
    if (execute !== undefined) return execute;
    report(
      executeWith.length > 0 ? "badExecuteWith" : "noExecute",
      decorator,
      `The child "${input.name}" is a ${checker.typeToString(type)}, which has no public execute ` +
        `method that takes ${executeWith.length} values.`,
      "Declare one, give the child another type, or change `executeWith`.",
    );
    return undefined;
  }

  private executeWith({ executeWith, input }: Child): number[] | undefined {
    const { reader } = this.node;
    const earlier = this.operands.map(({ name }) => name);
    const operands = executeWith.map((expression) => {
      const name = readString(reader, expression);
      if (name === undefined || earlier.includes(name)) return earlier.indexOf(name!);
      const message = `"${name}" is not a child that runs before "${input.name}".`;
      const fix = suggest(name, earlier, `Declare "${name}" above "${input.name}".`);
      reader.report("badExecuteWith", expression, message, fix);
      return -1;
    });
    return operands.includes(-1) ? undefined : operands;
  }

  private readShortCircuits(): void {
    const { reader, methods } = this.node;
    const targets = this.children
      .filter((child) => !isSpread(child))
      .map((each) => each.input.name);
    for (const [name, { declaration, decorators }] of methods) {
      for (const { args } of decorators.filter((each) => each.name === "ShortCircuit")) {
        const target = args[0] && readString(reader, args[0]);
        const method = this.node.method(name);
        if (target === undefined) continue;
        if (isPrivate(declaration)) reportPrivate(reader, declaration, name);
        const refuse = (message: string, fix: string): void =>
          reader.report("badShortCircuit", args[0], message, fix);
        if (!targets.includes(target)) {
          const fix = suggest(target, targets, "Name a @NodeChild that is one operand.");
          refuse(`There is no child "${target}" to skip.`, fix);
        } else if (this.shortCircuits.has(target)) {
          refuse(`"${target}" has a @ShortCircuit already.`, "Join the two predicates.");
        } else if (method !== undefined) {
          this.shortCircuits.set(target, method);
        } else if (!isPrivate(declaration)) {
          refuse(`"${name}" is not an instance method.`, "Remove `static`.");
        }
      }
    }
  }
}
