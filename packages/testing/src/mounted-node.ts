import { type FrameLayout, Language, type LanguageClass, type Mode, type Node } from "perigord";
import { CheckFailure } from "./failure";
import { type Executable, HarnessRoot, OperandNode } from "./harness";
import { Session, type SessionOptions } from "./session";

/** Makes the node under test. It is given a child for each parameter that it declares. */
export type NodeFactory<N extends Node = Node> = (...children: never[]) => N;

export interface NodeOptions<L extends Language = Language> extends Omit<SessionOptions, "mode"> {
  /** For a node that reaches its language. */
  readonly language?: LanguageClass<L>;
  /** For a node that uses slots of the frame. */
  readonly layout?: FrameLayout;
  /** The method to run. By default `execute`, or else the first whose name starts so. */
  readonly method?: string;
}

class NoLanguage extends Language {
  parse(): never {
    throw new CheckFailure("To parse in this context, give testNode the `language` option.");
  }
}

/** A fresh node in a fresh context, with children that give the values of each run. */
export class MountedNode<L extends Language = Language> {
  readonly session: Session<L>;
  readonly root: HarnessRoot;
  private readonly operands: OperandNode[];

  constructor(factory: NodeFactory, options: NodeOptions<L>, mode: Mode) {
    const language = options.language ?? (NoLanguage as unknown as LanguageClass<L>);
    this.session = new Session(language, { ...options, mode });
    this.operands = Array.from({ length: factory.length }, () => new OperandNode());
    const node = factory(...(this.operands as never[]));

    const names = executeMethodsOf(node);
    const method = options.method ?? (names.includes("execute") ? "execute" : names[0]);
    const execute = (node as unknown as Executable)[method];
    if (typeof execute !== "function") {
      throw new CheckFailure(`${node.getNodeName()} has no method ${method ?? "execute"}.`);
    }
    // A node runs its children by the names that its own family uses.
    for (const operand of this.operands) {
      for (const name of names) {
        Object.defineProperty(operand, name, { value: OperandNode.prototype.execute });
      }
    }
    this.root = new HarnessRoot(this.session.context, options.layout, node, method, execute.length);
    this.root.getCallTarget();
  }

  run(values: readonly unknown[]): unknown {
    const { operands, root } = this;
    const args = values.slice(operands.length);
    const spare = root.parameterCount - args.length;
    if (values.length < operands.length || spare < 0 || spare > 1) {
      throw new CheckFailure(
        `${root.name} cannot run on ${values.length} value(s). It takes one for each of its ` +
          `factory's ${operands.length} parameter(s), then the operands of ${root.method}.`,
      );
    }
    operands.forEach((operand, index) => (operand.value = values[index]));
    return root.getCallTarget().call(args);
  }
}

function executeMethodsOf(object: object | null): string[] {
  if (object === null) return [];
  const own = Object.getOwnPropertyNames(object).filter((name) => name.startsWith("execute"));
  return [...new Set([...own, ...executeMethodsOf(Object.getPrototypeOf(object))])];
}
